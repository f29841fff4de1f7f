package dev.berth.planner.search;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Problem;
import dev.berth.planner.exact.Overlaps;
import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One run of the {@code search} planner: a first layout, then a {@link Worker} on each thread. */
public final class Search {
  /** Most problems are settled in less work than this, and so never start a thread. */
  private static final long STEPS_ALONE = 2_000_000;

  /** About twenty passes of {@link Reweighting}, which is all that most real models need. */
  private static final long HEAD_START_PER_PIECE = 5000;

  /** What reweighting leaves of a small problem, exact search is by far the likeliest to solve. */
  private static final double EXACT_SHARE = 6;

  /** Beyond this, first fit takes seconds and much memory, for a rare gain. */
  private static final int MAX_PIECES_FOR_GREEDY = 200_000;

  /** A generous figure for what one worker allocates. */
  private static final long WORKER_BYTES_PER_PIECE = 800;

  private final Instance instance;
  private final PlanContext context;
  private final Incumbent incumbent;
  private final int threads;
  private volatile boolean abandoned;

  /** Guarded by {@code this}. */
  private @Nullable Overlaps overlaps;

  private Search(Problem problem, PlanContext context) {
    this.context = context;
    instance = Instance.of(problem);
    long bound = Math.max(problem.lowerBound(), instance.sizeBound());
    Budget untilStopped = new Budget(Long.MAX_VALUE, context::shouldStop);
    long[] packed = Openings.packed(instance, untilStopped);
    // On a tie the hints win: they are the layout that the caller knows.
    long[] first = Openings.hinted(problem, instance, untilStopped).orElse(packed);
    incumbent = new Incumbent(instance, first, bound, context);
    incumbent.offer(packed);
    threads = Math.clamp(usefulThreads(instance), 1, context.options().threads());
  }

  /** Far more threads than cores would overrun the time limit just by taking turns to stop. */
  private static long usefulThreads(Instance instance) {
    Runtime runtime = Runtime.getRuntime();
    long affordable = runtime.maxMemory() / (WORKER_BYTES_PER_PIECE * (instance.pieces() + 1));
    return Math.min(affordable, 2L * runtime.availableProcessors());
  }

  /** Returns the best offsets found, in bytes. */
  public static long[] run(Problem problem, PlanContext context) {
    return new Search(problem, context).run();
  }

  private long[] run() {
    SplittableRandom seeds = new SplittableRandom(context.options().seed());
    Worker own = newWorker(seeds.split(), /* first= */ true);
    own.runUntil(STEPS_ALONE);
    if (!isOver()) {
      try (Crew crew = new Crew(() -> abandoned = true)) {
        for (int i = 1; i < threads; i++) {
          Worker helper = newWorker(seeds.split(), /* first= */ false);
          crew.start(() -> helper.runUntil(Long.MAX_VALUE));
        }
        own.runUntil(Long.MAX_VALUE);
      }
    }
    return instance.toBytes(incumbent.offsets());
  }

  private Worker newWorker(SplittableRandom random, boolean first) {
    long steps = context.options().workBudget().orElse(Long.MAX_VALUE) / threads;
    Budget budget = new Budget(steps, this::isOver);
    Worker worker = new Worker(incumbent, budget);
    long delay = HEAD_START_PER_PIECE * instance.pieces();
    worker.add(1, 0, () -> new Reweighting(instance, incumbent, budget, random));
    if (first && instance.pieces() <= MAX_PIECES_FOR_GREEDY) {
      worker.add(1, delay, () -> new Reordering(instance, incumbent, budget));
    }
    if (Overlaps.suits(instance.pieces())) {
      worker.add(EXACT_SHARE, delay, () -> new Squeezing(overlaps(), incumbent, budget, random));
    }
    worker.add(1, delay, () -> new Repairing(instance, incumbent, budget, random));
    return worker;
  }

  private boolean isOver() {
    return abandoned || incumbent.isSettled() || context.shouldStop();
  }

  private synchronized Overlaps overlaps() {
    if (overlaps == null) {
      overlaps = new Overlaps(instance);
    }
    return overlaps;
  }
}
