package dev.berth.planner.search;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import dev.berth.planner.pack.FirstFit;
import dev.berth.planner.pack.GreedyOrder;
import java.util.Iterator;
import java.util.List;

/** Tries each greedy order once, so that a search with time to spare never loses to one. */
final class Reordering implements Tactic {
  private final Iterator<GreedyOrder> orders = List.of(GreedyOrder.values()).iterator();
  private final Instance instance;
  private final Incumbent incumbent;
  private final Budget budget;

  Reordering(Instance instance, Incumbent incumbent, Budget budget) {
    this.instance = instance;
    this.incumbent = incumbent;
    this.budget = budget;
  }

  @Override
  public void takeTurn() {
    new FirstFit(instance, budget)
        .place(orders.next().of(instance))
        .layout()
        .ifPresent(incumbent::offer);
  }

  @Override
  public boolean isFinished() {
    return !orders.hasNext();
  }
}
