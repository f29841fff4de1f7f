package dev.berth.launcher.remote;

import dev.berth.launcher.remote.Wire.Kind;
import dev.berth.launcher.remote.Wire.Message;
import dev.berth.launcher.session.Client;
import dev.berth.launcher.session.Outcome;
import dev.berth.launcher.session.Session;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A session with a container that another process serves. */
public final class RemoteSession implements Session {
  private final Path socket;
  private final Wire wire;
  private final Client client;

  private RemoteSession(Path socket, Wire wire, Client client) {
    this.socket = socket;
    this.wire = wire;
    this.client = client;
  }

  /**
   * Attaches to a container.
   *
   * @throws IllegalArgumentException if none is served at that path, or it is not this user's
   */
  public static RemoteSession attach(Path socket, Client client) throws IOException {
    Wire wire;
    try {
      wire = new Wire(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "%s: cannot attach (%s); `berth serve --socket PATH` starts a container"
              .formatted(socket, e.getMessage()),
          e);
    }
    RemoteSession session = new RemoteSession(socket, wire, client);
    session.ask(
        Kind.OPEN,
        List.of(
            Wire.VERSION,
            client.directory().toString(),
            String.valueOf(client.terminal()),
            String.valueOf(client.debug())));
    return session;
  }

  @Override
  public Outcome command(List<String> words) throws IOException {
    return outcome(ask(Kind.COMMAND, words));
  }

  @Override
  public Outcome script(String file, String source, List<String> arguments) throws IOException {
    List<String> words = new ArrayList<>(List.of(file, source));
    words.addAll(arguments);
    return outcome(ask(Kind.SCRIPT, words));
  }

  @Override
  public List<String> complete(List<String> words) throws IOException {
    return ask(Kind.COMPLETE, words);
  }

  private static Outcome outcome(List<String> answer) {
    return new Outcome(Integer.parseInt(answer.get(0)), Boolean.parseBoolean(answer.get(1)));
  }

  private List<String> ask(Kind kind, List<String> words) throws IOException {
    try {
      wire.send(new Message(kind, words));
      while (true) {
        Message message = wire.receive();
        switch (message.kind()) {
          case OUT -> client.out().write(message.bytes());
          case ERR -> client.err().write(message.bytes());
          default -> {
            return message.words();
          }
        }
      }
    } catch (IOException e) {
      throw new IOException(socket + ": the container closed the connection", e);
    }
  }

  @Override
  public boolean interrupt() {
    try {
      wire.send(new Message(Kind.INTERRUPT, List.of()));
    } catch (IOException _) {
      // The thread that waits for the answer reports it.
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    wire.close();
  }
}
