package dev.berth.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LayoutTest {
  @Test
  void sizeAndEfficiencyFollowFromTheOffsets() {
    long[] offsets = {0, 12};
    Layout layout = Layout.of(Problem.builder().add(0, 2, 8).add(1, 3, 4).build(), offsets);
    offsets[1] = 0;

    assertThat(layout.offsets()).containsExactly(0, 12);
    assertThat(layout.size()).isEqualTo(16);
    assertThat(layout.efficiency()).isEqualTo(0.75);
    assertThat(Layout.of(Problem.builder().build()).efficiency()).isOne();
  }

  @Test
  void eachKindOfFaultNamesTheBuffer() {
    Problem problem =
        Problem.builder().add(0, 2, 8).named("a").alignedTo(4).add(1, 3, 4).fixedAt(16).build();

    refused(problem, "1 offsets for 2 buffers", 0);
    refused(problem, "'a' at offset -4 is out of range", -4, 16);
    refused(problem, "is out of range", Long.MAX_VALUE - 3, 16);
    refused(problem, "'a' at offset 2 is not aligned to 4", 2, 16);
    refused(problem, "'1' at offset 8 is fixed at 16", 0, 8);
    refused(problem, "'1' (4 bytes at offset 16) overlap at time 1", 12, 16);
  }

  @Test
  void theCheckAgreesWithMarkingEveryByte() {
    Random random = new Random(1);
    int valid = 0;
    for (int round = 0; round < 3000; round++) {
      Problem.Builder builder = Problem.builder();
      Set<List<Long>> cells = new HashSet<>();
      boolean disjoint = true;
      long[] offsets = random.longs(4, 0, 9).toArray();
      for (long offset : offsets) {
        long lower = random.nextInt(6);
        long upper = lower + 1 + random.nextInt(4);
        long size = random.nextInt(5);
        long gap = random.nextLong(lower, upper);
        long from = random.nextLong(size + 1);
        long to = random.nextLong(from, size + 1);
        builder.add(lower, upper, size).gap(gap, gap + 1, from, to);
        for (long time = lower; time < upper; time++) {
          for (long at = time == gap ? from : 0; at < (time == gap ? to : size); at++) {
            disjoint &= cells.add(List.of(time, offset + at));
          }
        }
      }
      assertThat(catchThrowable(() -> Layout.of(builder.build(), offsets)) == null)
          .as("round %d", round)
          .isEqualTo(disjoint);
      valid += disjoint ? 1 : 0;
    }
    assertThat(valid).isBetween(300, 2700);
  }

  private static void refused(Problem problem, String message, long... offsets) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Layout.of(problem, offsets))
        .withMessageContaining(message);
  }
}
