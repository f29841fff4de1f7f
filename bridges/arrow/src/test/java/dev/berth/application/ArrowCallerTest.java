package dev.berth.application;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.arrow.ArrowAllocators;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.IntVector;
import org.junit.jupiter.api.Test;

/** It has a package of its own, since the search for the caller skips that of the library. */
class ArrowCallerTest {
  @Test
  void aRefusalNamesTheCodeThatCalledArrow() {
    try (MemoryManager memory = MemoryManager.open();
        Pool pool = memory.createPool(PoolSpec.named("small").limit(100));
        BufferAllocator arrow = ArrowAllocators.over(pool);
        IntVector ids = new IntVector("ids", arrow)) {
      assertThatThrownBy(() -> ids.setSafe(0, 42)).hasMessageContaining("(ArrowCallerTest.java:");
    }
  }
}
