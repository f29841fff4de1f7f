package dev.berth.planner;

import static dev.berth.planner.Plans.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.tck.PlannerTck;
import org.junit.jupiter.api.Test;

class GradientPlannerTest extends PlannerTck {
  @Override
  protected Planner createPlanner() {
    return new GradientPlanner();
  }

  @Test
  void gradientsShareSlotsOnlyWithEachOther() {
    Problem.Builder problem = Problem.builder().add(0, 1, 8).weightGradient();
    problem.add(1, 2, 8).add(2, 3, 8).weightGradient().add(3, 4, 8);

    assertThat(plan(createPlanner(), problem).offsets()).containsExactly(8, 0, 8, 0);
  }

  @Test
  void smallLongGradientsStayClearOfLargeShortOnes() {
    Problem.Builder problem =
        Problem.builder().add(2, 4, 8).weightGradient().add(0, 6, 4).weightGradient();

    assertThat(plan(createPlanner(), problem).offsets()).containsExactly(4, 0);
  }
}
