package dev.berth.planner.pack;

import dev.berth.planner.model.Instance;
import dev.berth.planner.model.Order;
import java.util.function.IntToDoubleFunction;

/** Orders in which {@link FirstFit} tends to do well, the most reliable first. */
public enum GreedyOrder {
  LARGEST_FIRST,
  LARGEST_AREA_FIRST,
  LONGEST_FIRST,
  EARLIEST_FIRST,
  LATEST_FIRST;

  /** Returns the instance's buffers in this order. */
  public int[] of(Instance instance) {
    IntToDoubleFunction size = buffer -> (double) instance.size(buffer);
    IntToDoubleFunction length = buffer -> instance.death(buffer) - instance.birth(buffer);
    int[] all = Order.identity(instance.buffers());
    return switch (this) {
      case LARGEST_FIRST -> Order.descending(Order.descending(all, length), size);
      case LARGEST_AREA_FIRST ->
          Order.descending(
              all, buffer -> size.applyAsDouble(buffer) * length.applyAsDouble(buffer));
      case LONGEST_FIRST -> Order.descending(Order.descending(all, size), length);
      case EARLIEST_FIRST -> Order.ascending(Order.descending(all, size), instance::birth);
      case LATEST_FIRST -> Order.descending(Order.descending(all, size), instance::death);
    };
  }
}
