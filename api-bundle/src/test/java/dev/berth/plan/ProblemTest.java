package dev.berth.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import org.junit.jupiter.api.Test;

class ProblemTest {
  private final Problem.Builder builder = Problem.builder();

  @Test
  void theLowerBoundIsTheMostBytesAliveAtOnce() {
    assertThat(builder.build().lowerBound()).isZero();
    assertThat(builder.add(0, 4, 10).add(2, 6, 5).add(4, 8, 7).build().lowerBound()).isEqualTo(15);
  }

  @Test
  void theLowerBoundCountsOnlyBytesInUse() {
    builder.add(0, 9, 10).gap(5, 7, 2, 5).gap(2, 4).add(2, 4, 11).add(5, 7, 9);
    Problem problem = builder.build();

    assertThat(problem.lowerBound()).isEqualTo(12);
    assertThat(problem.gaps(0)).hasToString("[2-4, 5-7@2:5]");
    assertThat(problem.uses(0)).hasToString("[0-2@0:10, 4-5@0:10, 5-7@2:5, 7-9@0:10]");
  }

  @Test
  void timesMayUseTheWholeRangeOfLong() {
    builder.add(Long.MIN_VALUE, Long.MAX_VALUE, 3).add(Long.MIN_VALUE, -1, 4).add(-1, 0, 5);

    assertThat(builder.build().lowerBound()).isEqualTo(8);
  }

  @Test
  void detailsBelongToTheBufferAddedLast() {
    builder.add(0, 1, 1).add(1, 2, 8).named("w").alignedTo(3).fixedAt(6).hintedAt(0);
    Problem problem = builder.weightGradient().add(2, 3, 1).build();

    assertThat(problem.name(1)).isEqualTo("w");
    assertThat(problem.alignment(1)).isEqualTo(3);
    assertThat(problem.fixedOffset(1)).hasValue(6);
    assertThat(problem.hint(1)).hasValue(0);
    assertThat(problem.isWeightGradient(1)).isTrue();
    for (int plain : new int[] {0, 2}) {
      assertThat(problem.name(plain)).isEqualTo(Integer.toString(plain));
      assertThat(problem.alignment(plain)).isOne();
      assertThat(problem.fixedOffset(plain)).isEmpty();
      assertThat(problem.hint(plain)).isEmpty();
      assertThat(problem.isWeightGradient(plain)).isFalse();
    }
    assertThatIndexOutOfBoundsException().isThrownBy(() -> problem.size(3));
  }

  @Test
  void laterUseOfTheBuilderLeavesTheProblemAlone() {
    Problem problem = builder.add(0, 9, 4).alignedTo(2).gap(1, 2).build();
    builder.alignedTo(8).gap(3, 4).named("late").add(0, 1, 1);

    assertThat(problem.count()).isOne();
    assertThat(problem.alignment(0)).isEqualTo(2);
    assertThat(problem.gaps(0)).hasSize(1);
    assertThat(problem.name(0)).isEqualTo("0");
  }

  @Test
  void badValuesAreRefusedByName() {
    assertThatIllegalStateException().isThrownBy(() -> builder.alignedTo(2));
    builder.add(0, 10, 8).alignedTo(4).fixedAt(4).gap(2, 5);

    refused(() -> builder.add(3, 3, 1), "[3, 3) is empty");
    refused(() -> builder.add(0, 1, -1), "size -1");
    refused(() -> builder.add(0, 1, (1L << 44) + 1), "2^44");
    refused(() -> builder.alignedTo(0), "alignment 0");
    refused(() -> builder.alignedTo(8), "offset 4 must be a multiple of the alignment 8");
    refused(() -> builder.fixedAt(6), "offset 6 must be a multiple of the alignment 4");
    refused(() -> builder.fixedAt(-1), "offset -1");
    refused(() -> builder.hintedAt(-1), "hint -1");
    refused(() -> builder.gap(8, 11), "gap 8-11");
    refused(() -> builder.gap(6, 7, 4, 9), "within 0:8");
    refused(() -> builder.gap(0, 3), "overlaps gap 2-5");
    assertThat(builder.build().count()).isOne();
  }

  @Test
  void fixedBuffersThatCollideAreNamed() {
    builder.add(0, 4, 8).named("a").fixedAt(0).add(3, 5, 8).named("b").fixedAt(7);

    refused(builder::build, "'a' (8 bytes at offset 0) and buffer 'b'");
  }

  @Test
  void sizesThatCouldOverflowAreRefused() {
    for (int i = 0; i <= 1 << 16; i++) {
      builder.add(0, 1, 1L << 44);
    }

    refused(builder::build, "2^60");
  }

  @Test
  void thereAreAtMostFiveMillionBuffers() {
    for (int i = 0; i < 5_000_000; i++) {
      builder.add(0, 1, 0);
    }

    refused(() -> builder.add(0, 1, 0), "5,000,000");
  }

  private static void refused(Runnable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
  }
}
