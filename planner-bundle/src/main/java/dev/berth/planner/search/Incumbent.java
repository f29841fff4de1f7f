package dev.berth.planner.search;

import dev.berth.plan.PlanContext;
import dev.berth.planner.model.Instance;
import java.util.OptionalLong;

/** The best layout and the best bound so far, in bytes: all that the threads of a search share. */
final class Incumbent {
  private final Instance instance;
  private final PlanContext context;
  private final OptionalLong capacity;

  // Written under this object's lock, and read without.
  private volatile long[] offsets;
  private volatile long size;
  private volatile long bound;

  Incumbent(Instance instance, long[] first, long bound, PlanContext context) {
    this.instance = instance;
    this.context = context;
    this.capacity = context.options().capacity();
    this.offsets = first;
    this.size = instance.sizeOf(first);
    this.bound = bound;
    context.found(size);
    context.provedAtLeast(bound);
  }

  /** Keeps a copy of a valid layout if it is the smallest yet. */
  synchronized void offer(long[] candidate) {
    long candidateSize = instance.sizeOf(candidate);
    if (candidateSize < size) {
      offsets = candidate.clone();
      size = candidateSize;
      context.found(candidateSize);
    }
  }

  /** Records a proof that no layout fits in {@code refuted} bytes. */
  synchronized void refute(long refuted) {
    bound = Math.max(bound, instance.nextSizeAbove(refuted));
    context.provedAtLeast(bound);
  }

  long[] offsets() {
    return offsets.clone();
  }

  long size() {
    return size;
  }

  long bound() {
    return bound;
  }

  /** Returns the size that would end the search. */
  long goal() {
    return capacity.orElse(bound);
  }

  /** Returns whether any layout within the capacity will do, and no other is of use. */
  boolean hasCapacity() {
    return capacity.isPresent();
  }

  /**
   * Returns a size to try for: {@code ambition} of the way from just under the best to the goal.
   */
  long target(double ambition) {
    long goal = goal();
    long gap = Math.max(0, size - 1 - goal);
    return goal + Math.min(gap, (long) (gap * (1 - ambition)));
  }

  /** Returns whether the goal is reached, or proved to be out of reach. */
  boolean isSettled() {
    long goal = goal();
    return size <= goal || capacity.orElse(Long.MAX_VALUE) < bound;
  }
}
