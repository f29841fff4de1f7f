package dev.berth.core.buffer;

import dev.berth.Allocator;
import dev.berth.Sizes;
import dev.berth.core.report.CallSite;
import java.util.concurrent.atomic.AtomicInteger;

/** A range of a buffer. It knows an offset and never an address, so it follows every move. */
final class Slice extends BufferView {
  private final BufferView parent;
  private final BufferHandle whole;
  private final long start;
  private final long size;
  private final AtomicInteger count = new AtomicInteger(1);
  private volatile String lastRelease = "";

  /** Takes over one count of the parent. */
  Slice(BufferView parent, BufferHandle whole, long start, long size) {
    this.parent = parent;
    this.whole = whole;
    this.start = start;
    this.size = size;
  }

  @Override
  public BufferHandle enter() {
    whole.enter();
    requireLive(count.get());
    return whole;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int refCount() {
    return whole.refCount() == 0 ? 0 : count.get();
  }

  @Override
  public void transferTo(Allocator target) {
    enter();
    throw new UnsupportedOperationException(
        "A slice has no books of its own; transfer the buffer that it was cut from");
  }

  @Override
  public String toString() {
    return Sizes.format(size) + " at offset " + start + " of " + whole;
  }

  @Override
  long start() {
    return start;
  }

  @Override
  int change(CountChange change, int n) {
    whole.enter();
    int after = changeOwn(change, n);
    if (after == 0) {
      releaseParents();
    }
    return after;
  }

  private int changeOwn(CountChange change, int n) {
    int after = count.updateAndGet(before -> change.apply(requireLive(before), n));
    if (after == 0 && whole.hasHistory()) {
      lastRelease = CallSite.stack();
    }
    return after;
  }

  /** A loop, since slicing the rest of a buffer again and again makes a chain of any length. */
  private void releaseParents() {
    for (BufferView at = parent; at instanceof Slice slice; at = slice.parent) {
      if (slice.changeOwn(CountChange.LOWER, 1) > 0) {
        return;
      }
    }
    whole.release();
  }

  private int requireLive(int ownCount) {
    if (ownCount == 0) {
      throw new IllegalStateException(
          "This slice of " + Sizes.format(size) + " was already released" + lastRelease);
    }
    if (whole.refCount() == 0) {
      throw whole.released();
    }
    return ownCount;
  }
}
