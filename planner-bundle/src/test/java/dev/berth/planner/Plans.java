package dev.berth.planner;

import dev.berth.plan.Layout;
import dev.berth.plan.PlanOptions;
import dev.berth.plan.Planner;
import dev.berth.plan.Planning;
import dev.berth.plan.Problem;
import java.time.Duration;

/** Runs planners so that a busy machine cannot change the result. */
final class Plans {
  static final PlanOptions UNHURRIED =
      PlanOptions.defaults().threads(1).timeLimit(Duration.ofMinutes(5));

  private Plans() {}

  static Layout plan(Planner planner, Problem.Builder problem) {
    return Planning.run(planner, problem.build(), UNHURRIED).layout();
  }
}
