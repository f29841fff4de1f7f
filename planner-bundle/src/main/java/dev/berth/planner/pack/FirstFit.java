package dev.berth.planner.pack;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/**
 * Puts each buffer in turn into the lowest hole that holds it. Unlike {@link Skyline} it uses gaps
 * and the room under fixed buffers, but its time grows with the number of holes. Used once.
 */
public final class FirstFit {
  private static final long UNPLACED = -1;

  private final Instance instance;
  private final Budget budget;
  private final Occupancy occupancy;
  private final long[] offsets;

  /** Starts with only the fixed buffers placed. */
  public FirstFit(Instance instance, Budget budget) {
    this.instance = instance;
    this.budget = budget;
    occupancy = new Occupancy(instance, budget);
    offsets = new long[instance.buffers()];
    Arrays.fill(offsets, UNPLACED);
    for (int buffer = 0; buffer < offsets.length; buffer++) {
      if (instance.isFixed(buffer)) {
        place(buffer, instance.fixedOffset(buffer));
      }
    }
  }

  /** Places those of the buffers that have no place yet, while the budget lasts. */
  public FirstFit place(int[] order) {
    return place(order, _ -> 0);
  }

  /** Does the same, but puts no buffer below the offset that {@code lowest} gives for it. */
  public FirstFit place(int[] order, IntToLongFunction lowest) {
    for (int i = 0; i < order.length && !budget.isExhausted(); i++) {
      if (offsets[order[i]] == UNPLACED) {
        place(order[i], occupancy.lowestHole(order[i], lowest.applyAsLong(order[i])));
      }
    }
    return this;
  }

  private void place(int buffer, long offset) {
    offsets[buffer] = offset;
    occupancy.take(buffer, offset);
  }

  /** Returns the layout, unless some buffer has no place. */
  public Optional<long[]> layout() {
    return Arrays.stream(offsets).anyMatch(offset -> offset == UNPLACED)
        ? Optional.empty()
        : Optional.of(offsets);
  }

  /** Returns a layout in any case: buffers that have no place are packed above the others. */
  public long[] completedLayout() {
    return layout().orElseGet(this::packRestOnTop);
  }

  private long[] packRestOnTop() {
    long ground = 0;
    double[] priorities = Skyline.defaultPriorities(instance);
    for (int buffer = 0; buffer < offsets.length; buffer++) {
      if (offsets[buffer] != UNPLACED) {
        ground = Math.max(ground, offsets[buffer] + instance.height(buffer));
        priorities[buffer] = Skyline.LEAVE_OUT;
      }
    }
    new Skyline(instance, Budget.unlimited()).pack(priorities, ground, offsets);
    return offsets;
  }
}
