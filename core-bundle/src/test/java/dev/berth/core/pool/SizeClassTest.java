package dev.berth.core.pool;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SizeClassTest {
  @Test
  void eachSizeGetsTheSmallestClassThatHoldsIt() {
    for (int size = 1; size <= SizeClass.LARGEST_SIZE; size++) {
      int sizeClass = SizeClass.of(size);
      assertThat(SizeClass.size(sizeClass)).isBetween(size, Math.max(size + 63, size + size / 4));
      assertThat(sizeClass == 0 ? 0 : SizeClass.size(sizeClass - 1)).isLessThan(size);
    }
  }
}
