package dev.berth;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class PoolSpecTest {
  @Test
  void aPoolCannotBeNamedLikeAnotherPoolsAllocator() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PoolSpec.named("tensors/model-a"))
        .withMessageContainingAll("tensors/model-a", "'/'");
  }
}
