package dev.berth.planned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.berth.Allocator;
import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pin;
import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.PlannerException;
import dev.berth.plan.Problem;
import dev.berth.planner.FirstFitPlanner;
import dev.berth.planner.GradientPlanner;
import dev.berth.planner.ReusePlanner;
import dev.berth.planner.SequentialPlanner;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class MemoryPlanTest extends PlanFixture {
  @Test
  void tokensCountFromOne() {
    assertThat(plan.request(8, 0, 1)).isEqualTo(1);
    assertThat(plan.request(PlanRequest.of(8, 0, 4).usedAt(3, 0).weightGradient())).isEqualTo(2);
  }

  @Test
  void planningReturnsTheEfficiencyAllocatesNothingAndCanBeRepeated() {
    plan.request(100, 0, 1);
    plan.request(100, 1, 2);
    plan.request(50, 2, 3);
    assertThat(plan.size()).isZero();
    assertThat(plan.lowerBound()).isEqualTo(100);

    assertThat(plan.plan(new SequentialPlanner())).isEqualTo(100.0 / 250);
    assertThat(plan.size()).isEqualTo(250);
    assertThat(plan.plan(new ReusePlanner())).isEqualTo(100.0 / 150);
    assertThat(plan.plan(new FirstFitPlanner())).isEqualTo(1);
    assertThat(plan.size()).isEqualTo(100);
    assertThat(plan.isAllocated()).isFalse();
    assertThat(pool.stats().allocations()).isZero();
  }

  @Test
  void aLayoutThatOverlapsOrOverflowsIsRefusedAndTheLastGoodOneStays() {
    plan.request(PlanRequest.of(8, 0, 2).named("keys"));
    plan.request(8, 1, 3);
    plan.plan();

    assertThatExceptionOfType(PlannerException.class)
        .isThrownBy(() -> plan.plan(custom(_ -> new long[] {0, 4})))
        .withMessageContainingAll("custom", "keys", "token 2");
    assertThatExceptionOfType(PlannerException.class)
        .isThrownBy(() -> plan.plan(custom(_ -> new long[] {0, Long.MAX_VALUE - 4})));
    assertThat(plan.size()).isEqualTo(16);
  }

  @Test
  void weightGradientsReachThePlannerAndThoseThatOverlapStayApart() {
    int first = plan.request(PlanRequest.of(8, 2, 4).weightGradient());
    int second = plan.request(PlanRequest.of(4, 0, 6).weightGradient());
    plan.plan(new GradientPlanner());
    assertThat(plan.offset(first)).isNotEqualTo(plan.offset(second));

    plan.request(1, 0, 1);
    plan.plan(
        custom(
            problem ->
                new long[] {
                  0, problem.isWeightGradient(1) ? 8 : 99, problem.isWeightGradient(2) ? 99 : 0
                }));
    assertThat(plan.size()).isEqualTo(12);
  }

  @Test
  void aModelLifespanSharesItsBytesWithNothing() {
    plan.request(PlanRequest.of(64, 1, 2).lifespan(Lifespan.MODEL));
    plan.request(64, 0, 1);
    plan.request(64, 2, 3);
    plan.plan();

    assertThat(plan.size()).isEqualTo(128);
  }

  @Test
  void scratchSpaceIsFreeBetweenTheStepsThatUseIt() {
    PlanRequest scratch = PlanRequest.of(64, 0, 5).usedAt(1, 3);
    int kept = plan.request(scratch);
    for (int step = 0; step < 5; step += 2) {
      plan.request(64, step, step + 1);
    }
    assertThat(plan.lowerBound()).isEqualTo(128);

    plan.release(kept);
    plan.request(scratch.lifespan(Lifespan.STEP));
    plan.plan();
    assertThat(plan.size()).isEqualTo(64);
  }

  @Test
  void allocationTakesOneBufferAndEachTokenGivesItsPartOfIt() {
    int first = plan.request(100, 0, 2);
    int second = plan.request(28, 1, 3);
    plan.plan();
    Allocator account = pool.child("model", 128);
    plan.allocate(account);

    assertThat(plan.isAllocated()).isTrue();
    assertThat(account.stats().liveBuffers()).isOne();
    assertThat(plan.block().size()).isEqualTo(128);
    assertThat(plan.slices()).containsOnlyKeys(first, second);
    plan.slices().forEach((token, slice) -> write(slice, noise(token, slice.size())));
    assertThat(read(plan.slice(first))).isEqualTo(noise(first, 100));
    assertThat(read(plan.slice(second))).isEqualTo(noise(second, 28));
    for (int token : plan.slices().keySet()) {
      assertThat(address(plan.slice(token)) - address(plan.block()))
          .isEqualTo(plan.offset(token).orElseThrow());
    }
  }

  @Test
  void closingWhatThePlanLentDoesNoHarm() {
    int token = plan.request(16, 0, 1);
    planAndAllocate();
    try (Buffer slice = plan.slice(token)) {
      write(slice, noise(1, 16));
    }
    plan.block().close();

    assertThat(read(plan.slice(token))).isEqualTo(noise(1, 16));
    assertThat(read(plan.block())).isEqualTo(noise(1, 16));
  }

  @Test
  void deallocatingEndsTheSlicesAndKeepsTheLayout() {
    int token = plan.request(16, 0, 1);
    planAndAllocate();
    Buffer slice = plan.slice(token);

    plan.deallocate();

    assertThat(plan.isAllocated()).isFalse();
    assertThat(pool.stats().liveBytes()).isZero();
    assertThatIllegalStateException().isThrownBy(slice::pin);
    plan.allocate(pool);
    assertThat(plan.slice(token).size()).isEqualTo(16);
  }

  @Test
  void clearingKeepsNothing() {
    plan.request(16, 0, 1);
    int token = plan.request(16, 0, 1);
    planAndAllocate();

    plan.clear();

    assertThat(pool.stats().liveBytes()).isZero();
    assertThat(plan.size()).isZero();
    assertThat(plan.lowerBound()).isZero();
    assertThatIllegalArgumentException().isThrownBy(() -> plan.slice(token));
    assertThat(plan.request(8, 0, 1)).isEqualTo(1);
  }

  @Test
  void aPlanClosesEvenAfterItsPoolWasCleared() {
    int token = plan.request(16, 0, 1);
    planAndAllocate();
    plan.slice(token);
    pool.clear();

    plan.deallocate();

    assertThat(plan.isAllocated()).isFalse();
  }

  @Test
  void impossibleRequestsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plan.request(0, 0, 1))
        .withMessageContaining("size is 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plan.request(1, 3, 3))
        .withMessageContaining("[3, 3)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plan.request(1, 3, 2))
        .withMessageContaining("[3, 2)");
    assertThatIllegalArgumentException().isThrownBy(() -> plan.request(1, -1, 2));
    PlanRequest request = PlanRequest.of(1, 0, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> request.usedAt(2))
        .withMessageContaining("[2]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> request.alignedTo(48))
        .withMessageContaining("48");
    assertThat(plan.request(request)).isEqualTo(1);
  }

  @Test
  void callsOutOfOrderSayWhatToDo() {
    assertThatIllegalStateException().isThrownBy(plan::plan).withMessageContaining("empty");
    int token = plan.request(8, 0, 1);
    assertThatIllegalStateException()
        .isThrownBy(() -> plan.allocate(pool))
        .withMessageContaining("plan()");
    plan.plan();
    assertThatIllegalStateException()
        .isThrownBy(() -> plan.slice(token))
        .withMessageContaining("allocate()");
    plan.request(8, 0, 1);
    assertThatIllegalStateException()
        .isThrownBy(() -> plan.allocate(pool))
        .withMessageContaining("plan()");
    planAndAllocate();
    assertThatIllegalStateException().isThrownBy(plan::plan).withMessageContaining("deallocate");
    assertThatIllegalStateException()
        .isThrownBy(() -> plan.allocate(pool))
        .withMessageContaining("deallocate");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plan.slice(0))
        .withMessageContaining("Token 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plan.slice(3))
        .withMessageContaining("Token 3");
  }

  @Test
  void aRefusedAllocationLeavesThePlanReadyForAnotherAllocator() {
    plan.request(4096, 0, 1);
    plan.plan();

    assertThatExceptionOfType(OutOfDeviceMemoryException.class)
        .isThrownBy(() -> plan.allocate(pool.child("small", 100)));

    plan.allocate(pool);
    assertThat(plan.isAllocated()).isTrue();
  }

  @Test
  void alignmentHoldsForAddressesEarlyOrLate() {
    try (Buffer _ = pool.allocate(1)) {
      plan.request(3, 0, 2);
      int early = plan.request(PlanRequest.of(5, 0, 2).alignedTo(1 << 16));
      plan.request(1 << 17, 2, 3);
      planAndAllocate();
      int inGap = plan.request(PlanRequest.of(5, 0, 2).alignedTo(256));
      int stricterThanTheBlock = plan.request(PlanRequest.of(5, 3, 4).alignedTo(1 << 20));

      assertThat(address(plan.slice(early)) % (1 << 16)).isZero();
      assertThat(plan.offset(inGap)).isPresent();
      assertThat(address(plan.slice(inGap)) % 256).isZero();
      assertThat(address(plan.slice(stricterThanTheBlock)) % (1 << 20)).isZero();
    }
  }

  @Test
  void aLayoutPastTheMaximumSizeIsRefused() {
    plan.request(100, 0, 1);
    plan.request(100, 1, 2);

    assertThatExceptionOfType(BerthException.class)
        .isThrownBy(() -> plan.maxSize(99).plan())
        .withMessage("No layout fits in 99 bytes: the requests need at least 100");
    assertThatExceptionOfType(BerthException.class)
        .isThrownBy(() -> plan.maxSize(100).plan(new SequentialPlanner()))
        .withMessageContaining("sequential found no layout within 100 bytes; its best takes 200");
    assertThat(plan.plan()).isEqualTo(1);
  }

  @Test
  void aLateRequestTakesAGapThatIsFreeForItsWholeLifetime() {
    plan.request(100, 0, 1);
    int neighbour = plan.request(60, 1, 3);
    planAndAllocate();
    write(plan.slice(neighbour), noise(1, 60));

    int late = plan.request(20, 1, 3);
    write(plan.slice(late), noise(2, 20));

    assertThat(pool.stats().liveBytes()).isEqualTo(100);
    assertThat(read(plan.slice(neighbour))).isEqualTo(noise(1, 60));
    assertThat(read(plan.slice(late))).isEqualTo(noise(2, 20));
  }

  @Test
  void aLateRequestWithoutAGapGoesBesideTheBlockUpToTheMaximumSize() {
    plan.maxSize(150).request(100, 0, 2);
    planAndAllocate();

    int late = plan.request(40, 1, 3);

    assertThat(plan.offset(late)).isEmpty();
    assertThat(plan.size()).isEqualTo(140).isEqualTo(pool.stats().liveBytes());
    assertThatExceptionOfType(BerthException.class)
        .isThrownBy(() -> plan.request(11, 0, 1))
        .withMessageContaining("maximum size");
    plan.deallocate();
    plan.allocate(pool);
    assertThat(plan.slice(late).size()).isEqualTo(40);

    plan.deallocate();
    planAndAllocate();
    assertThat(plan.offset(late)).isPresent();
    assertThat(pool.stats().liveBuffers()).isOne();
  }

  @Test
  void releasingOneTokenEndsItsSliceAndFreesItsRoom() {
    int gone = plan.request(64, 0, 2);
    int kept = plan.request(32, 0, 2);
    planAndAllocate();
    Buffer slice = plan.slice(gone);
    long room = plan.offset(gone).orElseThrow();
    int beside = plan.request(8, 0, 2);

    plan.release(gone);
    plan.release(beside);

    assertThat(pool.stats().liveBytes()).isEqualTo(96);
    assertThat(plan.slices()).containsOnlyKeys(kept);
    assertThatIllegalStateException().isThrownBy(slice::pin);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plan.release(gone))
        .withMessageContaining("released");
    assertThat(plan.offset(plan.request(64, 0, 2))).hasValue(room);
  }

  private static long address(Buffer buffer) {
    try (Pin pin = buffer.pin()) {
      return pin.address();
    }
  }

  private static Planner custom(Function<Problem, long[]> offsets) {
    return new Planner() {
      @Override
      public String name() {
        return "custom";
      }

      @Override
      public long[] plan(Problem problem, PlanContext context) {
        return offsets.apply(problem);
      }
    };
  }
}
