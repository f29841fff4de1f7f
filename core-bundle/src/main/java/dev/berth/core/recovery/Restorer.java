package dev.berth.core.recovery;

import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.buffer.Storage;
import dev.berth.core.lock.Backoff;
import dev.berth.core.move.Claim;
import dev.berth.core.move.Mover;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Pins sets of buffers on the device, bringing back those that are spilled. Thread-safe. */
final class Restorer {
  private static final int MOST_SLEEPS = 32;

  private final Ladder ladder;
  private final Mover mover;

  /** Held for a whole set, so that two threads never each hold a part of theirs. */
  private final ReentrantLock lock = new ReentrantLock();

  Restorer(Ladder ladder, Mover mover) {
    this.ladder = ladder;
    this.mover = mover;
  }

  /** Pins all the buffers if none is spilled; otherwise pins none and returns false. */
  static boolean tryPinInPlace(List<BufferHandle> buffers) {
    List<Allocation> pinned = new ArrayList<>();
    try {
      for (BufferHandle buffer : buffers) {
        if (!tryPinInPlace(buffer, pinned)) {
          return false;
        }
      }
      pinned.clear();
      return true;
    } finally {
      pinned.forEach(Allocation::unpin);
    }
  }

  /** Pins all the buffers and returns null, or pins none and returns what did not fit. */
  @Nullable Demand tryPin(Heap heap, List<BufferHandle> buffers) {
    List<Allocation> pinned = new ArrayList<>();
    lock.lock();
    try {
      // Those that are in place come first, or making room for the others could spill them.
      List<BufferHandle> spilled = new ArrayList<>(buffers);
      spilled.removeIf(buffer -> tryPinInPlace(buffer, pinned));
      for (BufferHandle buffer : spilled) {
        Demand unmet = restore(heap, buffer, pinned);
        if (unmet != null) {
          return buffers.size() == 1 ? unmet : together(buffers);
        }
      }
      pinned.clear();
      return null;
    } finally {
      lock.unlock();
      pinned.forEach(Allocation::unpin);
    }
  }

  /** Holds a reader of a wanted buffer back a moment, so that readers cannot starve its return. */
  void giveWay() {
    Backoff backoff = new Backoff();
    for (int sleeps = 0;
        sleeps < MOST_SLEEPS && lock.isLocked() && !lock.isHeldByCurrentThread();
        sleeps++) {
      backoff.sleep();
    }
  }

  private @Nullable Demand restore(Heap heap, BufferHandle buffer, List<Allocation> pinned) {
    // Only reads and writes pin a spilled buffer, so the claim is never far off.
    for (Backoff backoff = new Backoff(); !tryPinInPlace(buffer, pinned); backoff.pause()) {
      Allocation allocation = buffer.allocation();
      try (Claim claim = Claim.tryOn(allocation)) {
        if (claim != null && claim.isSpilled() && claim.members().contains(allocation)) {
          List<Extent> target = ladder.climb(heap, claim.demand(), false);
          if (target == null) {
            return claim.demand();
          }
          mover.move(claim, target, Storage::free);
          if (allocation.tryPinClaimed()) {
            pinned.add(allocation);
            break;
          }
        } else {
          allocation.want();
        }
      }
    }
    return null;
  }

  private static Demand together(List<BufferHandle> buffers) {
    return Demand.of(buffers.stream().distinct().mapToLong(BufferHandle::size).sum(), 1);
  }

  private static boolean tryPinInPlace(BufferHandle buffer, List<Allocation> pinned) {
    Allocation allocation = buffer.pinAnywhere();
    if (allocation.storage().isSpilled()) {
      allocation.unpin();
      return false;
    }
    return pinned.add(allocation);
  }
}
