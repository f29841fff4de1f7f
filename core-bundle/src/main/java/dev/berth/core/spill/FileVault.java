package dev.berth.core.spill;

import dev.berth.core.pool.Counters;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * Bytes in a range of the spill file. Once it is filled, a write compares first and leaves equal
 * pieces alone: that is how a buffer which was only read is not written again, without anyone
 * having to say what they do under a pin.
 */
final class FileVault implements Vault {
  private static final int PIECE = 256 << 10;

  private final SpillFile file;
  private final long position;
  private final long size;
  private final Counters counters;
  private volatile boolean filled;

  FileVault(SpillFile file, long position, long size, Counters counters) {
    this.file = file;
    this.position = position;
    this.size = size;
    this.counters = counters;
  }

  @Override
  public void read(long offset, MemorySegment into) {
    byte[] piece = pieceFor(into.byteSize());
    for (long done = 0; done < into.byteSize(); done += PIECE) {
      int length = (int) Math.min(PIECE, into.byteSize() - done);
      file.read(position + offset + done, piece, length);
      MemorySegment.copy(piece, 0, into, ValueLayout.JAVA_BYTE, done, length);
    }
  }

  @Override
  public void write(long offset, MemorySegment from) {
    byte[] piece = pieceFor(from.byteSize());
    MemorySegment old = MemorySegment.ofArray(piece);
    for (long done = 0; done < from.byteSize(); done += PIECE) {
      int length = (int) Math.min(PIECE, from.byteSize() - done);
      if (filled) {
        file.read(position + offset + done, piece, length);
      }
      if (!filled || MemorySegment.mismatch(old, 0, length, from, done, done + length) >= 0) {
        MemorySegment.copy(from, ValueLayout.JAVA_BYTE, done, piece, 0, length);
        store(offset + done, piece, length);
      }
    }
  }

  @Override
  public void fill(long offset, long length, byte value) {
    byte[] piece = pieceFor(length);
    Arrays.fill(piece, value);
    for (long done = 0; done < length; done += PIECE) {
      store(offset + done, piece, (int) Math.min(PIECE, length - done));
    }
  }

  @Override
  public void markFilled() {
    filled = true;
  }

  @Override
  public void free() {
    file.release(position, size);
  }

  private void store(long offset, byte[] piece, int length) {
    file.write(position + offset, piece, length);
    counters.wroteToFile(length);
  }

  private static byte[] pieceFor(long length) {
    return new byte[(int) Math.min(PIECE, length)];
  }
}
