package dev.berth.planner;

import static dev.berth.planner.Plans.UNHURRIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.PlanOptions;
import dev.berth.plan.PlanResult;
import dev.berth.plan.PlanResult.Outcome;
import dev.berth.plan.Planner;
import dev.berth.plan.Planning;
import dev.berth.plan.Problem;
import dev.berth.planner.Tilings.Tile;
import dev.berth.tck.PlannerTck;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SearchPlannerTest extends PlannerTck {
  private static final PlanOptions BOUNDED = UNHURRIED.workBudget(1_000_000_000);

  @Override
  protected Planner createPlanner() {
    return new SearchPlanner();
  }

  @Override
  protected boolean isExact() {
    return true;
  }

  @Test
  void fitsTightProblemsThatGreedyCannot() {
    for (int seed = 0; seed < 5; seed++) {
      Problem problem = Tilings.problem(Tilings.cut(seed, 30, 8));
      PlanOptions options = BOUNDED.capacity(Tilings.HEIGHT);

      assertThat(Planning.run(new GreedyPlanner(), problem, options).fits()).isFalse();
      assertThat(search(problem, options).fits()).isTrue();
    }
  }

  @Test
  void aLittleSlackDoesNotHideALayoutThatFitsTheBound() {
    Problem problem = Tilings.problem(Tilings.cut(2, 150, 12));

    assertThat(search(problem, BOUNDED.threads(1).capacity(Tilings.HEIGHT + 2)).fits()).isTrue();
  }

  @Test
  void reachesTheBoundOnLargeModelsWithLittleWork() {
    // A training step: activations kept for the backward pass, among short-lived temporaries.
    Random random = new Random(1);
    Problem.Builder builder = Problem.builder();
    int steps = 60_000;
    for (int time = 0; time < steps; time++) {
      boolean kept = time < steps / 2 && random.nextInt(8) == 0;
      int end = kept ? steps - time + random.nextInt(50) : time + 1 + random.nextInt(30);
      builder.add(time, end, 1 + (1L << random.nextInt(8, 24)));
    }
    Problem problem = builder.build();

    assertThat(search(problem, UNHURRIED.workBudget(0)).layout().efficiency())
        .isBetween(0.9, 0.9999);
    assertThat(search(problem, BOUNDED).layout().efficiency()).isOne();
  }

  @Test
  void provesOptimaWhenGapsAndSizesShareNoUnit() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Problem.Builder builder = Problem.builder();
      for (int i = 0; i < 8; i++) {
        int lower = random.nextInt(8);
        int upper = lower + random.nextInt(3, 7);
        builder.add(lower, upper, random.nextInt(1, 1_000_000)).gap(lower + 1, upper - 1);
      }

      assertThat(search(builder.build(), BOUNDED).isOptimal()).as("seed %d", seed).isTrue();
    }
  }

  @Test
  void theSameWorkGivesTheSameSizeShuffledScaledAndReversed() {
    List<Tile> tiles = Tilings.cut(1, 150, 12);
    List<Tile> disguised = new ArrayList<>();
    tiles.forEach(t -> disguised.add(new Tile(-7 * t.upper(), -7 * t.lower(), 3 * t.size(), 0)));
    Collections.shuffle(disguised, new Random(1));
    PlanOptions options = UNHURRIED.workBudget(30_000_000);
    List<Long> sizes = new ArrayList<>();
    List<Long> scaledBack = new ArrayList<>();

    search(Tilings.problem(tiles), options.onProgress(sizes::add));
    search(Tilings.problem(disguised), options.onProgress(size -> scaledBack.add(size / 3)));

    assertThat(scaledBack).hasSizeGreaterThan(2).isEqualTo(sizes);
  }

  @Test
  void validHintsAreTakenAsTheyAre() {
    List<Tile> tiles = Tilings.cut(2, 300, 20);
    Problem.Builder builder = Problem.builder();
    tiles.forEach(t -> builder.add(t.lower(), t.upper(), t.size()).hintedAt(t.offset()));

    assertThat(search(builder.build(), UNHURRIED.workBudget(0)).layout().offsets())
        .isEqualTo(tiles.stream().mapToLong(Tile::offset).toArray());
  }

  @Test
  void runningOutOfWorkIsNotTakenForProof() {
    Problem problem = Tilings.problem(Tilings.cut(2, 300, 20));
    PlanOptions options = UNHURRIED.capacity(Tilings.HEIGHT).workBudget(300_000);

    assertThat(search(problem, options).outcome()).isEqualTo(Outcome.NOT_FOUND);
  }

  @Test
  void anInterruptMidwayReturnsTheBestLayoutAndEndsEveryThread() {
    Problem.Builder builder = Problem.builder();
    Tilings.cut(2, 1000, 20)
        .forEach(t -> builder.add(t.lower(), t.upper(), 99 * t.size()).alignedTo(t.size()));
    Problem problem = builder.build();
    Thread caller = Thread.currentThread();
    List<Long> sizes = new ArrayList<>();
    PlanOptions options =
        UNHURRIED
            .threads(3)
            .onProgress(
                size -> {
                  sizes.add(size);
                  if (hasSearchThreads()) {
                    caller.interrupt();
                  }
                });

    PlanResult result = search(problem, options);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.layout().size()).isEqualTo(sizes.getLast()).isLessThan(sizes.getFirst());
    assertThat(hasSearchThreads()).isFalse();
  }

  private static boolean hasSearchThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().startsWith("berth-planner-"));
  }

  private PlanResult search(Problem problem, PlanOptions options) {
    return Planning.run(createPlanner(), problem, options);
  }
}
