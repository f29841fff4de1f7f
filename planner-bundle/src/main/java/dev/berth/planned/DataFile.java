package dev.berth.planned;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Future;

/**
 * A file that is read and written by position. One interrupt would close a {@code FileChannel} for
 * good. An asynchronous channel ignores interrupts, and here does its work on the calling thread.
 */
final class DataFile {
  private final Path path;
  private final AsynchronousFileChannel channel;

  private DataFile(Path path, OpenOption... options) throws IOException {
    this.path = path;
    this.channel = AsynchronousFileChannel.open(path, Set.of(options), new CallerRuns());
  }

  static DataFile reading(Path path) throws IOException {
    return new DataFile(path, READ);
  }

  /**
   * Creates a file that only its owner may open. Unix unlinks it as it is opened, so not even a
   * killed process leaves it behind.
   */
  static DataFile temporary(Path directory) throws IOException {
    return new DataFile(
        Files.createTempFile(directory, "berth-", ".swap"), READ, WRITE, DELETE_ON_CLOSE);
  }

  /** Fills a buffer whose position is 0. */
  void read(ByteBuffer into, long position) throws IOException {
    while (into.hasRemaining()) {
      if (result(channel.read(into, position + into.position())) < 0) {
        throw new EOFException(path + " has been cut to " + channel.size() + " bytes");
      }
    }
  }

  /** Writes all of a buffer whose position is 0. */
  void write(ByteBuffer from, long position) throws IOException {
    while (from.hasRemaining()) {
      result(channel.write(from, position + from.position()));
    }
  }

  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // Nothing is lost: the file was only read, or is being thrown away.
      System.getLogger(DataFile.class.getName())
          .log(System.Logger.Level.WARNING, "Cannot close " + path, e);
    }
  }

  private int result(Future<Integer> done) throws IOException {
    if (done.state() == Future.State.FAILED) {
      throw new IOException(path + ": " + done.exceptionNow().getMessage(), done.exceptionNow());
    }
    return done.resultNow();
  }
}
