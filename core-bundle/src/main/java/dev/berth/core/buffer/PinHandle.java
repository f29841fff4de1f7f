package dev.berth.core.buffer;

import dev.berth.DeviceInfo;
import dev.berth.Pin;
import dev.berth.Sizes;
import dev.berth.core.lock.Fields;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** One open pin on a range of an allocation. */
final class PinHandle implements Pin {
  private static final VarHandle PHASE = Fields.handle(MethodHandles.lookup(), "phase", int.class);

  /** Open, and free to close with one compare-and-set. */
  private static final int BARE = 0;

  /** Open, with a segment that must die first. Left only under this object's monitor. */
  private static final int VIEWED = 1;

  private static final int CLOSED = 2;

  private final Allocation allocation;
  private final long start;
  private final long size;
  private final @Nullable Timeline timeline;
  private final boolean shared;
  private volatile int phase;

  /** Guarded by this. */
  private @Nullable View view;

  private record View(Arena arena, MemorySegment segment) {}

  /** Takes over one pin of the allocation. */
  PinHandle(
      Allocation allocation, long start, long size, @Nullable Timeline timeline, boolean shared) {
    this.allocation = allocation;
    this.start = start;
    this.size = size;
    this.timeline = timeline;
    this.shared = shared;
  }

  @Override
  public long address() {
    if (!(storage() instanceof Resident resident)) {
      return 0;
    }
    long base = resident.region().address();
    if (base == 0 && !resident.isHollow()) {
      throw new UnsupportedOperationException(
          device().name() + " has no flat addresses; use nativeHandle() and offset()");
    }
    return base + resident.start() + start;
  }

  @Override
  public DeviceInfo device() {
    return storage().generation();
  }

  @Override
  public long nativeHandle() {
    return storage() instanceof Resident resident ? resident.region().nativeHandle() : 0;
  }

  @Override
  public long offset() {
    return storage() instanceof Resident resident ? resident.start() + start : 0;
  }

  @Override
  public synchronized MemorySegment segment() {
    if (view == null) {
      if (device().hostReach() == DeviceInfo.Reach.NONE) {
        throw new UnsupportedOperationException(
            "The host cannot address the memory of " + device().name() + "; use read and write");
      }
      if ((int) PHASE.compareAndExchange(this, BARE, VIEWED) == CLOSED) {
        throw closed();
      }
      allocation.awaitMarks();
      view = openView();
    }
    return view.segment();
  }

  @Override
  public void close() {
    if (phase == CLOSED) {
      return;
    }
    allocation.home().enter();
    if (PHASE.compareAndSet(this, BARE, CLOSED)) {
      leave(false);
    } else {
      closeViewed();
    }
  }

  @Override
  public String toString() {
    return (phase == CLOSED ? "closed pin on " : "pin on ") + Sizes.format(size);
  }

  /** The pin keeps the bytes in place while the arena lives, and closes it. */
  @SuppressWarnings({"restricted", "MustBeClosedChecker"})
  private View openView() {
    MemorySegment bytes =
        size > 0 && storage() instanceof Resident resident
            ? resident.driver().view(resident.region(), resident.start() + start, size)
            : MemorySegment.NULL;
    Arena arena = shared ? Arena.ofShared() : Arena.ofConfined();
    return new View(arena, bytes.reinterpret(arena, null));
  }

  private void closeViewed() {
    boolean hadView;
    synchronized (this) {
      if (phase == CLOSED) {
        return;
      }
      hadView = view != null;
      if (view != null) {
        view.arena().close();
        view = null;
      }
      phase = CLOSED;
    }
    leave(hadView);
  }

  private void leave(boolean hadView) {
    try {
      if (hadView && size > 0 && allocation.storage() instanceof Resident resident) {
        resident.driver().endView(resident.region(), resident.start() + start, size);
      }
    } finally {
      try {
        if (timeline != null) {
          allocation.mark(timeline);
        }
      } finally {
        allocation.unpin();
      }
    }
  }

  /** The second check keeps a racing close from exposing the allocation's next buffer. */
  private Storage storage() {
    Storage storage = allocation.peekStorage();
    VarHandle.acquireFence();
    if (phase == CLOSED || storage == null) {
      throw closed();
    }
    return storage;
  }

  private static IllegalStateException closed() {
    return new IllegalStateException("The pin is closed, so the bytes may have moved; pin again");
  }
}
