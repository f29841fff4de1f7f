package dev.berth.planner;

import static dev.berth.planner.Plans.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.tck.PlannerTck;
import org.junit.jupiter.api.Test;

class FirstFitPlannerTest extends PlannerTck {
  @Override
  protected Planner createPlanner() {
    return new FirstFitPlanner();
  }

  @Test
  void takesTheLowestHoleInOrderOfStart() {
    Problem.Builder problem = Problem.builder().add(5, 9, 2);
    problem.add(0, 4, 8).add(1, 9, 1).add(2, 4, 2).add(3, 9, 1).add(6, 9, 7);

    assertThat(plan(createPlanner(), problem).offsets()).containsExactly(0, 0, 8, 9, 11, 12);
  }

  @Test
  void usesGapsAndTheRoomUnderFixedBuffers() {
    Problem.Builder problem = Problem.builder().add(0, 9, 4).fixedAt(8);
    problem.add(0, 9, 8).gap(2, 4).gap(5, 7, 0, 3).add(2, 4, 8).add(5, 7, 5);

    assertThat(plan(createPlanner(), problem).offsets()).containsExactly(8, 0, 0, 3);
  }
}
