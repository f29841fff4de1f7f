package dev.berth.planner;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;

/** Puts the buffers end to end, in the order given. No byte is ever used by two. */
public class SequentialPlanner implements Planner {
  @Override
  public String name() {
    return "sequential";
  }

  @Override
  public long[] plan(Problem problem, PlanContext context) {
    Slots slots = new Slots(problem);
    for (int buffer = 0; buffer < problem.count(); buffer++) {
      slots.append(buffer);
    }
    return slots.offsets();
  }
}
