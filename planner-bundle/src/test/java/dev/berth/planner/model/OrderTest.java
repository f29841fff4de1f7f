package dev.berth.planner.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderTest {
  @Test
  void sortsStablyOverTheWholeRangeOfLong() {
    long[] values = {Long.MIN_VALUE, -2048, -1, 0, 1, 2047, 2048, 1L << 40, Long.MAX_VALUE};
    long[] keys = new Random(1).ints(500, 0, values.length).mapToLong(i -> values[i]).toArray();

    assertThat(Order.ascending(Order.identity(keys.length), i -> keys[i]))
        .containsExactly(
            IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> keys[i]))
                .toArray(Integer[]::new));
  }

  @Test
  void descendingPutsTheLargestFirstAndKeepsTies() {
    double[] keys = {0.5, 1e300, 0, 0.5, 3};

    assertThat(Order.descending(Order.identity(5), i -> keys[i])).containsExactly(1, 4, 0, 3, 2);
  }
}
