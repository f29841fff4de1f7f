package dev.berth.spi;

import java.lang.foreign.MemorySegment;

/**
 * Copies and fills host memory a few MiB at a time. One bulk operation has no safepoint, so a large
 * one would hold up every garbage collection until it ends. Any thread that can access the segments
 * may call it.
 */
public final class Chunks {
  private static final long CHUNK = 4L << 20;

  private Chunks() {}

  /** Copies all of {@code from} to the start of {@code to}. They may overlap. */
  public static void copy(MemorySegment from, MemorySegment to) {
    long length = from.byteSize();
    boolean backwards =
        length > CHUNK && to.address() > from.address() && from.asOverlappingSlice(to).isPresent();
    for (long done = 0; done < length; done += CHUNK) {
      long step = Math.min(CHUNK, length - done);
      long at = backwards ? length - done - step : done;
      MemorySegment.copy(from, at, to, at, step);
    }
  }

  /** Sets every byte of the segment. */
  public static void fill(MemorySegment segment, byte value) {
    for (long done = 0; done < segment.byteSize(); done += CHUNK) {
      segment.asSlice(done, Math.min(CHUNK, segment.byteSize() - done)).fill(value);
    }
  }
}
