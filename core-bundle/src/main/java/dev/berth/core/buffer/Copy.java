package dev.berth.core.buffer;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A copy between any two storages, which the caller has pinned or claimed.
 *
 * @param from the source
 * @param fromOffset where the range starts in it
 * @param to the target
 * @param toOffset where the range starts in it
 * @param length the length of the range
 */
public record Copy(Storage from, long fromOffset, Storage to, long toOffset, long length) {
  private static final long STAGE_BYTES = 4L << 20;

  /** Copies by the shortest way, and returns when it is complete. */
  public void run() {
    if (length == 0 || from.isHollow() || to.isHollow()) {
      return;
    }
    if (overlaps() || !(onDevices() || fromHost() || toHost())) {
      staged();
    }
  }

  /** Returns whether source and target share bytes, which no device's copy allows. */
  public boolean overlaps() {
    return from.equals(to) && Math.abs(fromOffset - toOffset) < length;
  }

  private boolean onDevices() {
    return from instanceof Resident source
        && to instanceof Resident target
        && source
            .driver()
            .tryCopy(
                source.region(),
                source.start() + fromOffset,
                target.driver(),
                target.region(),
                target.start() + toOffset,
                length);
  }

  private boolean fromHost() {
    MemorySegment source = from.direct(fromOffset, length);
    if (source != null) {
      to.write(toOffset, source);
    }
    return source != null;
  }

  private boolean toHost() {
    MemorySegment target = to.direct(toOffset, length);
    if (target != null) {
      from.read(fromOffset, target);
    }
    return target != null;
  }

  private void staged() {
    boolean backwards = overlaps() && toOffset > fromOffset;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment stage = arena.allocate(Math.min(length, STAGE_BYTES));
      for (long done = 0; done < length; done += STAGE_BYTES) {
        MemorySegment piece = stage.asSlice(0, Math.min(STAGE_BYTES, length - done));
        long at = backwards ? length - done - piece.byteSize() : done;
        from.read(fromOffset + at, piece);
        to.write(toOffset + at, piece);
      }
    }
  }
}
