package dev.berth.planner;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import dev.berth.planner.model.Order;
import dev.berth.planner.pack.FirstFit;

/** Puts each buffer, in order of start, into the lowest hole: what an allocator would do. */
public class FirstFitPlanner implements Planner {
  @Override
  public String name() {
    return "first-fit";
  }

  @Override
  public long[] plan(Problem problem, PlanContext context) {
    Instance instance = Instance.of(problem);
    int[] asGiven = Order.ascending(Order.identity(instance.buffers()), instance::source);
    int[] byStart = Order.ascending(asGiven, buffer -> problem.lower(instance.source(buffer)));
    Budget budget = new Budget(Long.MAX_VALUE, context::shouldStop);
    return instance.toBytes(new FirstFit(instance, budget).place(byStart).completedLayout());
  }
}
