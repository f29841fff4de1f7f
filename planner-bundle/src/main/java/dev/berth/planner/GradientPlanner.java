package dev.berth.planner;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;

/** Like {@link ReusePlanner}, but weight gradients get a region of their own, above the rest. */
public class GradientPlanner implements Planner {
  @Override
  public String name() {
    return "gradient";
  }

  @Override
  public long[] plan(Problem problem, PlanContext context) {
    Slots slots = new Slots(problem);
    slots.appendRegion(buffer -> !problem.isWeightGradient(buffer));
    slots.appendRegion(problem::isWeightGradient);
    return slots.offsets();
  }
}
