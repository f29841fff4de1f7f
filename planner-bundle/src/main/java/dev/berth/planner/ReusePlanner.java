package dev.berth.planner;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;

/** Lets each buffer, in order of start, take over the slot of an expired one of the same size. */
public class ReusePlanner implements Planner {
  @Override
  public String name() {
    return "reuse";
  }

  @Override
  public long[] plan(Problem problem, PlanContext context) {
    Slots slots = new Slots(problem);
    slots.appendRegion(_ -> true);
    return slots.offsets();
  }
}
