package dev.berth.core.move;

import dev.berth.BerthException;
import dev.berth.DeviceInfo;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.pool.Roster;
import dev.berth.core.spill.Spilled;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gets a pool's buffers out of sealed heaps, and parked ones back on a device. Thread-safe. */
public final class Evacuator {
  private final PoolCore pool;
  private final Mover mover;

  /** Creates the evacuator of a pool. */
  public Evacuator(PoolCore pool, Mover mover) {
    this.pool = pool;
    this.mover = mover;
  }

  /**
   * Moves all that can move now.
   *
   * @param onFailure is told of a buffer that could not be moved, and may throw to end the round
   * @return whether something is left that a later round could move
   */
  public boolean round(Consumer<BerthException> onFailure) {
    boolean unfinished = false;
    for (Heap heap : pool.heaps().all()) {
      heap.quarantine().sweep();
      if (heap.isSealed() && !isLost(heap)) {
        heap.flush();
        if (pool.heaps().isDue(heap)) {
          Roster.in(heap).forEach(buffer -> evacuate(heap, buffer, onFailure));
        }
      }
      heap.tidy();
    }
    for (Allocation allocation : pool.roster().offDevice()) {
      try {
        unfinished |= !tryUnpark(allocation);
      } catch (BerthException e) {
        unfinished = true;
        onFailure.accept(e);
      }
    }
    return unfinished || pool.heaps().all().stream().anyMatch(h -> h.isSealed() && !isLost(h));
  }

  /** Moves one buffer out of its heap, if that is sealed and due. */
  public void settle(Allocation allocation) {
    if (allocation.peekStorage() instanceof Extent extent
        && extent.heap().isSealed()
        && pool.heaps().isDue(extent.heap())) {
      // The background tries again, and reports what fails.
      evacuate(extent.heap(), allocation, _ -> {});
    }
  }

  private void evacuate(Heap source, Allocation allocation, Consumer<BerthException> onFailure) {
    try (Claim claim = pool.heaps().isShutDown() ? null : Claim.tryIn(source, allocation)) {
      if (claim == null) {
        allocation.want();
        return;
      }
      Heap target = pool.heaps().find();
      while (target != null && !mover.tryMove(claim, target)) {
        if (!target.isSealed() && source.trim(Long.MAX_VALUE) == 0) {
          break;
        }
        target = pool.heaps().find();
      }
      if (source.equals(claim.heap()) && mayPark(source, target)) {
        mover.spill(claim, true);
      }
    } catch (BerthException e) {
      onFailure.accept(e);
    }
  }

  /** A buffer is better off on a device that is merely second choice than in the spill. */
  private boolean mayPark(Heap source, @Nullable Heap target) {
    String device = source.generation().name();
    // The successor may have left again in the middle of the round.
    return pool.heaps().isDue(source)
        && (target == null
            || target.generation().name().equals(device)
            || source.generation().state() != DeviceInfo.State.ACTIVE
            || !pool.settings().spec().devices().contains(device)
            || pool.settings().spills());
  }

  /**
   * Returns false if it is worth trying again. For lack of room it is not: a pin will make some.
   */
  private boolean tryUnpark(Allocation allocation) {
    if (!(allocation.peekStorage() instanceof Spilled spilled && spilled.isParked())) {
      return true;
    }
    Heap target = pool.heaps().find();
    if (target == null) {
      return true;
    }
    try (Claim claim = Claim.tryOn(allocation)) {
      if (claim != null && claim.isSpilled()) {
        mover.tryMove(claim, target);
      }
      return claim != null || !allocation.isInUse();
    }
  }

  private static boolean isLost(Heap heap) {
    return heap.generation().state() == DeviceInfo.State.LOST;
  }
}
