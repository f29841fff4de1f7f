package dev.berth.planner;

import static dev.berth.planner.Plans.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.tck.PlannerTck;
import org.junit.jupiter.api.Test;

class SequentialPlannerTest extends PlannerTck {
  @Override
  protected Planner createPlanner() {
    return new SequentialPlanner();
  }

  @Test
  void neverReusesBytes() {
    Problem.Builder problem = Problem.builder().add(4, 6, 8).add(0, 2, 8).add(2, 4, 3);

    assertThat(plan(createPlanner(), problem).offsets()).containsExactly(0, 8, 16);
  }
}
