package dev.berth.planner.search;

import dev.berth.plan.Problem;
import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import dev.berth.planner.model.Order;
import dev.berth.planner.pack.FirstFit;
import dev.berth.planner.pack.GreedyOrder;
import dev.berth.planner.pack.Skyline;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The layouts that a search starts from. */
final class Openings {
  private Openings() {}

  /** Returns a layout even if the budget is spent: one skyline pass is never cut short. */
  static long[] packed(Instance instance, Budget budget) {
    long[] offsets = new long[instance.buffers()];
    new Skyline(instance, Budget.unlimited()).pack(Skyline.defaultPriorities(instance), 0, offsets);
    if (instance.isPlain()) {
      return offsets;
    }
    int[] bottomUp = Order.ascending(Order.identity(offsets.length), buffer -> offsets[buffer]);
    return new FirstFit(instance, budget).place(bottomUp).completedLayout();
  }

  /** Returns a layout that follows the hints, if there are any, as far as they are valid. */
  static Optional<long[]> hinted(Problem problem, Instance instance, Budget budget) {
    int[] hinted =
        IntStream.range(0, instance.buffers())
            .filter(buffer -> problem.hint(instance.source(buffer)).isPresent())
            .toArray();
    if (hinted.length == 0) {
      return Optional.empty();
    }
    IntToLongFunction hint = b -> problem.hint(instance.source(b)).orElseThrow() / instance.unit();
    return new FirstFit(instance, budget)
        .place(Order.ascending(hinted, hint), hint)
        .place(GreedyOrder.LARGEST_FIRST.of(instance))
        .layout();
  }
}
