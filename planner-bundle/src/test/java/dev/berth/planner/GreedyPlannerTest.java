package dev.berth.planner;

import static dev.berth.planner.Plans.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.tck.PlannerTck;
import org.junit.jupiter.api.Test;

class GreedyPlannerTest extends PlannerTck {
  @Override
  protected Planner createPlanner() {
    return new GreedyPlanner();
  }

  @Test
  void triesOtherOrdersWhenLargestFirstWastesRoom() {
    // Largest first, both ends of the chain go to the bottom, and the links need 5 + 4 + 4.
    Problem.Builder chain = Problem.builder().add(0, 2, 5).add(1, 4, 4).add(3, 6, 4).add(5, 7, 5);

    assertThat(plan(createPlanner(), chain).size()).isEqualTo(9);
  }
}
