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
    long[] first = Openings.first(instance, new Budget(Long.MAX_VALUE, context::shouldStop));
    incumbent = new Incumbent(instance, first, bound, context);
    Openings.hinted(problem, instance, new Budget(Long.MAX_VALUE, context::shouldStop))
        .ifPresent(incumbent::offer);
    long affordable =
        Runtime.getRuntime().maxMemory() / (WORKER_BYTES_PER_PIECE * (instance.pieces() + 1));
    threads = Math.clamp(affordable, 1, context.options().threads());
  }

  /** Returns the best offsets found, in bytes. */
  public static long[] run(Problem problem, PlanContext context) {
    return new Search(problem, context).run();
  }

  private long[] run() {
    SplittableRandom seeds = new SplittableRandom(context.options().seed());
    Worker own = newWorker(seeds.split());
    own.runUntil(STEPS_ALONE);
    if (!isOver()) {
      try (Crew crew = new Crew(() -> abandoned = true)) {
        for (int i = 1; i < threads; i++) {
          Worker helper = newWorker(seeds.split());
          crew.start(() -> helper.runUntil(Long.MAX_VALUE));
        }
        own.runUntil(Long.MAX_VALUE);
      }
    }
    return instance.toBytes(incumbent.offsets());
  }

  private Worker newWorker(SplittableRandom random) {
    long steps = context.options().workBudget().orElse(Long.MAX_VALUE) / threads;
    Budget budget = new Budget(steps, this::isOver);
    Worker worker = new Worker(incumbent, budget);
    long headStart = 5000L * instance.pieces();
    worker.add(1, 0, () -> new Reweighting(instance, incumbent, budget, random));
    if (Overlaps.suits(instance.pieces())) {
      worker.add(6, headStart, () -> new Squeezing(overlaps(), incumbent, budget, random));
    }
    worker.add(1, headStart, () -> new Repairing(instance, incumbent, budget, random));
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
