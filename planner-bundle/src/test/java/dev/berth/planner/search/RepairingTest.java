package dev.berth.planner.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.PlanContext;
import dev.berth.plan.PlanOptions;
import dev.berth.plan.PlanResult;
import dev.berth.plan.PlanResult.Outcome;
import dev.berth.plan.Planner;
import dev.berth.plan.Planning;
import dev.berth.plan.Problem;
import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.time.Duration;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Runs repair alone, on problems too long for one exact search. */
class RepairingTest {
  private static final int BUFFERS = 4000;
  private static final PlanOptions OPTIONS = PlanOptions.defaults().timeLimit(Duration.ofDays(1));

  @Test
  void lowersEveryPeakToTheBound() {
    Problem problem = chain(/* irregular= */ false).build();

    assertThat(repair(problem, 0).layout().efficiency()).isLessThan(0.97);
    assertThat(repair(problem, 500_000_000).layout().efficiency()).isOne();
  }

  @Test
  void keepsAlignmentGapsAndFixedOffsets() {
    Problem problem = chain(/* irregular= */ true).build();

    assertThat(repair(problem, 100_000_000).layout().size())
        .isLessThan(repair(problem, 0).layout().size());
  }

  @Test
  void provesWhatAnIsolatedWindowNeeds() {
    // Whichever of these two is lower, alignment wastes 1000 bytes above it.
    Problem.Builder builder = Problem.builder().add(-2, -1, 1000).alignedTo(2000);
    builder.add(-2, -1, 3000).alignedTo(2000);
    for (int i = 0; i < BUFFERS; i++) {
      builder.add(i, i + 1, 1000);
    }

    PlanResult result = repair(builder.build(), 100_000_000);

    assertThat(result.outcome()).isEqualTo(Outcome.OPTIMAL);
    assertThat(result.provedBound()).isEqualTo(5000);
  }

  private static Problem.Builder chain(boolean irregular) {
    Random random = new Random(1);
    Problem.Builder builder = Problem.builder();
    for (int i = 0; i < BUFFERS; i++) {
      builder.add(i, i + random.nextInt(6, 14), random.nextInt(50, 100));
      if (irregular && i % 100 == 0) {
        builder.fixedAt(random.nextInt(400));
      } else if (irregular) {
        builder.alignedTo(1 << random.nextInt(5)).gap(i + 1, i + 3, 10, 10 + i % 3 * 15);
      }
    }
    return builder;
  }

  private static PlanResult repair(Problem problem, long steps) {
    return Planning.run(new RepairOnly(), problem, OPTIONS.workBudget(steps));
  }

  private static final class RepairOnly implements Planner {
    @Override
    public String name() {
      return "repair";
    }

    @Override
    public long[] plan(Problem problem, PlanContext context) {
      Instance instance = Instance.of(problem);
      long[] first = Openings.packed(instance, Budget.unlimited());
      Incumbent incumbent = new Incumbent(instance, first, instance.sizeBound(), context);
      Budget budget = new Budget(context.options().workBudget().orElseThrow(), () -> false);
      Worker worker = new Worker(incumbent, budget);
      worker.add(1, 0, () -> new Repairing(instance, incumbent, budget, new SplittableRandom(1)));
      worker.runUntil(Long.MAX_VALUE);
      return instance.toBytes(incumbent.offsets());
    }
  }
}
