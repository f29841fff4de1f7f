package dev.berth.trace.pickle;

import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.file.Limits;
import java.io.IOException;

/** A pickle's bytes, counted against the limit on its size. */
final class PickleInput {
  private final InputFile file;
  private final byte[] buffer = new byte[64 << 10];
  private int next;
  private int filled;
  private long consumed;

  PickleInput(InputFile file) throws IOException {
    this.file = file;
    checkSize(file.length().orElse(0));
  }

  int readByte() throws IOException {
    if (next == filled) {
      refill();
    }
    return buffer[next++] & 0xff;
  }

  /** Reads an unsigned little-endian number of up to eight bytes. */
  long readNumber(int bytes) throws IOException {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) readByte() << (8 * i);
    }
    return value;
  }

  /** Reads {@code length} bytes, and returns the first {@code kept} of them at most. */
  byte[] readBytes(long length, int kept) throws IOException {
    checkSize(length);
    byte[] bytes = new byte[(int) Math.min(length, kept)];
    for (long done = 0; done < length; ) {
      if (next == filled) {
        refill();
      }
      int count = (int) Math.min(length - done, filled - next);
      if (done < bytes.length) {
        System.arraycopy(
            buffer, next, bytes, (int) done, Math.min(count, bytes.length - (int) done));
      }
      next += count;
      done += count;
    }
    return bytes;
  }

  /** Reads a short line of text, for a message. */
  String readLine() throws IOException {
    var line = new StringBuilder();
    for (int c = readByte(); c != '\n' && line.length() < 200; c = readByte()) {
      line.append((char) c);
    }
    return line.toString();
  }

  BadFileException fault(String cause) {
    return new BadFileException(file.name(), "byte " + (consumed + next) + ": " + cause);
  }

  private void refill() throws IOException {
    consumed += filled;
    next = 0;
    filled = file.content().readNBytes(buffer, 0, buffer.length);
    if (filled == 0) {
      throw fault("the pickle is cut off; write the snapshot again, or copy all of it");
    }
    checkSize(consumed + filled);
  }

  private void checkSize(long bytes) {
    if (bytes < 0 || bytes > Limits.SNAPSHOT_BYTES) {
      throw new BadFileException(file.name(), "past the limit of 2 GiB a snapshot");
    }
  }
}
