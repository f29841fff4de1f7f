package dev.berth.application;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.planned.MemoryPlan;
import org.junit.jupiter.api.Test;

/** It has a package of its own, since the search for the caller skips that of the library. */
class PlanCallerTest {
  @Test
  void aRefusalNamesTheCodeThatCalledThePlan() {
    try (MemoryManager memory = MemoryManager.open();
        Pool pool = memory.createPool(PoolSpec.named("small").limit(100));
        MemoryPlan plan = new MemoryPlan()) {
      plan.request(4096, 0, 1);
      plan.plan();

      assertThatThrownBy(() -> plan.allocate(pool)).hasMessageContaining("(PlanCallerTest.java:");
    }
  }
}
