package dev.berth.planned;

import dev.berth.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * A slice that the plan owns and lends. Borrowers who close it, as they would any other buffer, do
 * no harm: the next one gets a new slice.
 */
final class Loan {
  private final Buffer parent;
  private final long offset;
  private final long size;
  private @Nullable Buffer slice;

  Loan(Buffer parent, long offset, long size) {
    this.parent = parent;
    this.offset = offset;
    this.size = size;
  }

  Buffer lend() {
    if (slice == null || slice.refCount() == 0) {
      slice = parent.slice(offset, size);
    }
    return slice;
  }

  boolean wasLent() {
    return slice != null;
  }

  void end() {
    if (slice != null) {
      releaseIfLive(slice);
    }
  }

  /** Clearing a pool ends its handles behind the plan's back. */
  static void releaseIfLive(Buffer buffer) {
    if (buffer.refCount() > 0) {
      buffer.release();
    }
  }
}
