package dev.berth.planner;

import static dev.berth.planner.Plans.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.tck.PlannerTck;
import org.junit.jupiter.api.Test;

class ReusePlannerTest extends PlannerTck {
  @Override
  protected Planner createPlanner() {
    return new ReusePlanner();
  }

  @Test
  void takesOverOnlyExpiredSlotsOfTheSameSize() {
    Problem.Builder problem = Problem.builder().add(2, 4, 8).add(0, 2, 8).add(3, 5, 8).add(6, 7, 4);

    assertThat(plan(createPlanner(), problem).offsets()).containsExactly(0, 0, 8, 16);
  }
}
