package dev.berth.planner;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import dev.berth.planner.pack.FirstFit;
import dev.berth.planner.pack.GreedyOrder;
import java.util.Iterator;
import java.util.List;

/** Puts each buffer into the lowest hole, in several orders, and keeps the smallest layout. */
public class GreedyPlanner implements Planner {
  @Override
  public String name() {
    return "greedy";
  }

  @Override
  public long[] plan(Problem problem, PlanContext context) {
    Instance instance = Instance.of(problem);
    Budget budget = new Budget(Long.MAX_VALUE, context::shouldStop);
    long enough = Math.max(instance.sizeBound(), context.options().capacity().orElse(0));
    Iterator<GreedyOrder> orders = List.of(GreedyOrder.values()).iterator();
    long[] best =
        new FirstFit(instance, budget).place(orders.next().of(instance)).completedLayout();
    while (orders.hasNext() && instance.sizeOf(best) > enough && !budget.isExhausted()) {
      context.found(instance.sizeOf(best));
      long[] next =
          new FirstFit(instance, budget).place(orders.next().of(instance)).layout().orElse(best);
      best = instance.sizeOf(next) < instance.sizeOf(best) ? next : best;
    }
    return instance.toBytes(best);
  }
}
