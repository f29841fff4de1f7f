package dev.berth.launcher.remote;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/**
 * Messages over a socket, each a kind and a list of strings. One thread receives; any may send. The
 * format is private to one version of the launcher.
 */
final class Wire implements Closeable {
  static final String VERSION = "berth-1";

  private static final int MAX_WORDS = 1 << 16;
  private static final int MAX_BYTES = 8 << 20;

  enum Kind {
    /** From the client, first: the version, the directory, the terminal flag, the debug flag. */
    OPEN,
    /** From the client: the words of a command. */
    COMMAND,
    /** From the client: a file name, the source, and then the arguments. */
    SCRIPT,
    /** From the client: the words so far. */
    COMPLETE,
    /** From the client, while it waits for an answer. */
    INTERRUPT,
    /** From the server: bytes for standard output. */
    OUT,
    /** From the server: bytes for standard error. */
    ERR,
    /** From the server, to end a request: a status and the last flag, or the completions. */
    ANSWER
  }

  record Message(Kind kind, List<String> words) {
    /** Carries bytes, which need not be whole characters, as one character each. */
    static Message ofBytes(Kind kind, byte[] bytes, int offset, int length) {
      return new Message(kind, List.of(new String(bytes, offset, length, ISO_8859_1)));
    }

    byte[] bytes() {
      return words.getFirst().getBytes(ISO_8859_1);
    }
  }

  private final SocketChannel channel;
  private final DataInputStream in;
  private final DataOutputStream out;

  /** Does all the writing, since an interrupted thread that touches a channel closes it. */
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Thread.ofVirtual().name("berth-wire").factory());

  Wire(SocketChannel channel) {
    this.channel = channel;
    in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
  }

  void send(Message message) throws IOException {
    try {
      CompletableFuture.runAsync(() -> write(message), writer).join();
    } catch (CompletionException | RejectedExecutionException e) {
      throw new IOException("the connection is closed", e);
    }
  }

  private void write(Message message) {
    try {
      out.writeUTF(message.kind().name());
      out.writeInt(message.words().size());
      for (String word : message.words()) {
        byte[] bytes = word.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Message receive() throws IOException {
    Kind kind;
    try {
      kind = Kind.valueOf(in.readUTF());
    } catch (IllegalArgumentException _) {
      throw new ProtocolException("not a message of Berth's");
    }
    List<String> words = new ArrayList<>();
    int room = MAX_BYTES;
    for (int count = readSize(MAX_WORDS); count > 0; count--) {
      byte[] bytes = new byte[readSize(room)];
      in.readFully(bytes);
      room -= bytes.length;
      words.add(new String(bytes, UTF_8));
    }
    return new Message(kind, words);
  }

  private int readSize(int limit) throws IOException {
    int size = in.readInt();
    if (size < 0 || size > limit) {
      throw new ProtocolException("the message is too large");
    }
    return size;
  }

  @Override
  public void close() throws IOException {
    writer.shutdown();
    channel.close();
  }
}
