package dev.berth.console.trace;

import dev.berth.console.command.Invocation;
import dev.berth.console.output.ProgressBar;
import dev.berth.plan.PlanOptions;
import dev.berth.plan.PlanResult;
import dev.berth.plan.Planner;
import dev.berth.plan.Planning;
import dev.berth.plan.Problem;
import dev.berth.trace.file.Counts;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;

/** Runs a planner under a progress bar that follows its time limit and shows its best layout. */
final class PlanProgress {
  private static final Duration TICK = Duration.ofMillis(100);

  private PlanProgress() {}

  /** Plans on this thread. An interrupt gives the best layout so far, and stays set. */
  static PlanResult run(
      Invocation invocation, Planner planner, Problem problem, PlanOptions options) {
    if (!invocation.terminal()) {
      return Planning.run(planner, problem, options);
    }
    var best = new AtomicLong();
    // The ticker is a platform thread, which busy planner threads cannot keep from its turn.
    try (ProgressBar bar = invocation.progress(planner.name())) {
      Thread ticker =
          Thread.ofPlatform().daemon().start(() -> tick(bar, options.timeLimit(), best));
      try {
        return Planning.run(planner, problem, options.onProgress(best::set));
      } finally {
        // Under the bar's monitor, so that nothing is drawn once it is wiped.
        synchronized (bar) {
          ticker.interrupt();
        }
      }
    }
  }

  private static void tick(ProgressBar bar, Duration limit, AtomicLong best) {
    long start = System.nanoTime();
    try {
      while (true) {
        Thread.sleep(TICK);
        String note = best.get() == 0 ? "" : "best " + Counts.of(best.get(), "byte");
        bar.update((System.nanoTime() - start) / 1_000_000, limit.toMillis(), note);
      }
    } catch (InterruptedException | CancellationException planningEnded) {
      // The planner has returned, and the bar is about to be wiped.
    }
  }
}
