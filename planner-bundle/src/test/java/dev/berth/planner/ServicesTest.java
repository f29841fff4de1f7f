package dev.berth.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.Planner;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

class ServicesTest {
  @Test
  void everyPlannerIsFoundByName() {
    assertThat(ServiceLoader.load(Planner.class))
        .extracting(Planner::name)
        .containsExactlyInAnyOrder(
            "search", "greedy", "first-fit", "gradient", "reuse", "sequential");
  }
}
