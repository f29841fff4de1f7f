package dev.berth.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.berth.plan.PlanOptions;
import dev.berth.plan.PlanResult;
import dev.berth.plan.PlanResult.Outcome;
import dev.berth.plan.Planner;
import dev.berth.plan.Planning;
import dev.berth.plan.Problem;
import dev.berth.tck.PlanSamples.Feature;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/**
 * The tests that every {@link Planner} must pass. Extend it in a JUnit 5 test class:
 *
 * <pre>{@code
 * class AcmePlannerTest extends PlannerTck {
 *   protected Planner createPlanner() {
 *     return new AcmePlanner();
 *   }
 * }
 * }</pre>
 *
 * <p>Every run goes through {@link Planning#run}, so any invalid layout fails its test. Runs are
 * limited by a work budget, which a planner that keeps improving must therefore honour.
 */
public abstract class PlannerTck {
  private static final Set<Feature> PLAIN = EnumSet.noneOf(Feature.class);
  private static final Set<Feature> ALL = EnumSet.allOf(Feature.class);
  private static final PlanOptions UNHURRIED =
      PlanOptions.defaults().threads(1).timeLimit(Duration.ofDays(1));
  private static final PlanOptions BRIEF = UNHURRIED.workBudget(3_000_000);

  /** For subclasses. */
  protected PlannerTck() {}

  /** Returns the planner to test. */
  protected abstract Planner createPlanner();

  /** Returns whether it must find and prove the optimum of tiny problems. By default, no. */
  protected boolean isExact() {
    return false;
  }

  /** Returns how long to wait for a run that ought to be brief. By default, 30 seconds. */
  protected Duration patience() {
    return Duration.ofSeconds(30);
  }

  @Test
  void hasNameThatCanBeTypedInLists() {
    assertThat(createPlanner().name()).matches("[^\\s,]+").isNotEqualTo("all");
  }

  @Test
  void laysOutNothing() {
    assertThat(run(Problem.builder().build(), BRIEF).layout().size()).isZero();
    Problem empties = Problem.builder().add(0, 2, 0).add(1, 3, 0).alignedTo(64).build();
    assertThat(run(empties, BRIEF).layout().size()).isZero();
  }

  @Test
  void keepsLiveBuffersApart() {
    laysOut(PLAIN);
  }

  @Test
  void honoursAlignment() {
    laysOut(Set.of(Feature.ALIGNMENT));
  }

  @Test
  void honoursFixedOffsets() {
    laysOut(Set.of(Feature.FIXED_OFFSETS));
  }

  @Test
  void keepsTheBytesThatGapsStillUse() {
    laysOut(Set.of(Feature.GAPS, Feature.WINDOWS));
  }

  @Test
  void isNotMisledByHintsAndMarks() {
    laysOut(Set.of(Feature.ADVICE));
  }

  @Test
  void copesWithTheLargestSizesAndTimes() {
    Problem.Builder builder = Problem.builder().add(Long.MIN_VALUE, Long.MAX_VALUE, 1);
    for (long i = -20; i < 20; i++) {
      builder.add(i << 58, (i + 3) << 58, (1L << 44) - i * i).alignedTo(1L << (i + 20));
    }

    assertThat(run(builder.build(), BRIEF).fits()).isTrue();
  }

  @Test
  void returnsValidLayoutsThatExceedTheCapacity() {
    Problem problem = PlanSamples.of(1, 50, ALL);

    assertThat(run(problem, BRIEF.capacity(1)).outcome()).isEqualTo(Outcome.IMPOSSIBLE);
  }

  @Test
  void reportsOnlyProgressThatItKeeps() {
    AtomicLong reported = new AtomicLong();
    PlanResult result = run(PlanSamples.of(2, 200, ALL), BRIEF.onProgress(reported::set));

    assertThat(reported).hasValue(result.layout().size());
  }

  @Test
  void agreesWithBruteForce() {
    Feature[] features = Feature.values();
    Planner planner = createPlanner();
    for (int seed = 0; seed < (isExact() ? 3200 : 320); seed++) {
      Set<Feature> chosen = EnumSet.noneOf(Feature.class);
      for (int i = 0; i < features.length; i++) {
        if ((seed >> i & 1) == 1) {
          chosen.add(features[i]);
        }
      }
      agreesOn(planner, PlanSamples.tiny(seed, chosen), "seed " + seed + " with " + chosen);
    }
  }

  @Test
  void stopsAtTheTimeLimit() {
    Problem problem = PlanSamples.of(3, 2000, ALL);
    PlanOptions options = UNHURRIED.threads(2);

    assertThat(run(problem, options.timeLimit(Duration.ZERO)).fits()).isTrue();
    assertThat(run(problem, options.timeLimit(Duration.ofMillis(100))).fits()).isTrue();
  }

  @Test
  void stopsWhenInterruptedAndStaysInterrupted() {
    Problem problem = PlanSamples.of(4, 2000, ALL);
    assertTimeoutPreemptively(
        patience(),
        () -> {
          Thread.currentThread().interrupt();
          Planning.run(createPlanner(), problem, UNHURRIED.threads(2));
          assertThat(Thread.interrupted()).as("the interrupt flag").isTrue();
        });
  }

  @Test
  void repeatsItselfGivenOneThreadSeedAndBudget() {
    Problem problem = PlanSamples.of(5, 300, ALL);

    assertThat(run(problem, BRIEF.seed(7)).layout().offsets())
        .isEqualTo(run(problem, BRIEF.seed(7)).layout().offsets());
  }

  @Test
  void keepsNothingBetweenCallsOrThreads() throws InterruptedException, ExecutionException {
    Planner shared = createPlanner();
    int callers = 4;
    CyclicBarrier together = new CyclicBarrier(callers);
    List<long[]> expected = new ArrayList<>();
    List<Callable<long[]>> calls = new ArrayList<>();
    for (int i = 0; i < callers; i++) {
      Problem problem = PlanSamples.of(i, 300, ALL);
      expected.add(run(problem, BRIEF).layout().offsets());
      calls.add(
          () -> {
            together.await();
            return run(shared, problem, BRIEF).layout().offsets();
          });
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(callers)) {
      List<Future<long[]>> answers = threads.invokeAll(calls);
      for (int i = 0; i < callers; i++) {
        assertThat(answers.get(i).get()).isEqualTo(expected.get(i));
      }
    }
  }

  private void laysOut(Set<Feature> features) {
    for (int buffers = 1; buffers < 300; buffers *= 2) {
      assertThat(run(PlanSamples.of(buffers, buffers, features), BRIEF).fits()).isTrue();
    }
  }

  private void agreesOn(Planner planner, Problem problem, String label) {
    long optimum = BruteForce.smallestSize(problem);
    PlanOptions options = isExact() ? UNHURRIED.timeLimit(patience()) : BRIEF;
    PlanResult smallest = Planning.run(planner, problem, options);
    PlanResult just = Planning.run(planner, problem, options.capacity(optimum));
    PlanResult tooTight = Planning.run(planner, problem, options.capacity(optimum - 1));
    for (PlanResult result : List.of(smallest, just, tooTight)) {
      assertThat(result.provedBound()).as("proved bound, %s", label).isLessThanOrEqualTo(optimum);
    }
    if (isExact()) {
      assertThat(smallest.layout().size()).as("size, %s", label).isEqualTo(optimum);
      assertThat(smallest.outcome()).as(label).isEqualTo(Outcome.OPTIMAL);
      assertThat(just.fits()).as("fits in %d, %s", optimum, label).isTrue();
      assertThat(tooTight.outcome()).as(label).isEqualTo(Outcome.IMPOSSIBLE);
    }
  }

  private PlanResult run(Problem problem, PlanOptions options) {
    return run(createPlanner(), problem, options);
  }

  private PlanResult run(Planner planner, Problem problem, PlanOptions options) {
    return assertTimeoutPreemptively(patience(), () -> Planning.run(planner, problem, options));
  }
}
