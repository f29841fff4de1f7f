package dev.berth.launcher.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.launcher.remote.Wire.Kind;
import dev.berth.launcher.remote.Wire.Message;
import dev.berth.launcher.session.Client;
import dev.berth.launcher.session.Outcome;
import dev.berth.launcher.session.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** The server's end of one attached client. */
final class Connection {
  private static final System.Logger LOG = System.getLogger(Connection.class.getName());
  private static final int CHUNK = 64 << 10;

  private final Wire wire;

  Connection(Wire wire) {
    this.wire = wire;
  }

  /** Serves the client until it leaves. Its running command is then interrupted. */
  void serve(Function<Client, Session> sessions) throws IOException {
    // Requests run on another thread, so that this one sees an interrupt or a hang-up at once.
    try (Session session = sessions.apply(greet());
        ExecutorService worker = Executors.newSingleThreadExecutor()) {
      try {
        wire.send(new Message(Kind.ANSWER, List.of()));
        Future<?> latest = CompletableFuture.completedFuture(null);
        while (true) {
          Message request = wire.receive();
          if (request.kind() == Kind.INTERRUPT) {
            interrupt(session, latest);
          } else {
            latest = worker.submit(() -> answer(session, request));
          }
        }
      } finally {
        wire.close();
        session.interrupt();
        worker.shutdownNow();
      }
    }
  }

  /** An interrupt can be read before the worker has begun the request that it is meant for. */
  private static void interrupt(Session session, Future<?> request) {
    while (!request.isDone() && !session.interrupt()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
  }

  private Client greet() throws IOException {
    Message open = wire.receive();
    List<String> words = open.words();
    if (open.kind() != Kind.OPEN || words.size() != 4 || !words.get(0).equals(Wire.VERSION)) {
      stream(Kind.ERR).println("berth: the container runs another version; use its bin/berth");
      throw new ProtocolException("the client is of another version");
    }
    return new Client(
        Path.of(words.get(1)),
        stream(Kind.OUT),
        stream(Kind.ERR),
        Boolean.parseBoolean(words.get(2)),
        Boolean.parseBoolean(words.get(3)));
  }

  private void answer(Session session, Message request) {
    try {
      try {
        wire.send(new Message(Kind.ANSWER, perform(session, request)));
      } catch (RuntimeException | Error e) {
        LOG.log(Level.WARNING, "a client's request failed", e);
        wire.close();
      }
    } catch (IOException _) {
      // The client has gone, which the receiving thread sees too.
    }
  }

  private static List<String> perform(Session session, Message request) throws IOException {
    List<String> words = request.words();
    return switch (request.kind()) {
      case COMMAND -> encode(session.command(words));
      case SCRIPT ->
          encode(session.script(words.get(0), words.get(1), words.subList(2, words.size())));
      case COMPLETE -> session.complete(words);
      default -> throw new IllegalArgumentException(request.kind() + " is not a request");
    };
  }

  private static List<String> encode(Outcome outcome) {
    return List.of(String.valueOf(outcome.status()), String.valueOf(outcome.last()));
  }

  private PrintStream stream(Kind kind) {
    OutputStream messages =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int sent = 0; sent < length; sent += CHUNK) {
              wire.send(
                  Message.ofBytes(kind, bytes, offset + sent, Math.min(CHUNK, length - sent)));
            }
          }
        };
    return new PrintStream(messages, true, UTF_8);
  }
}
