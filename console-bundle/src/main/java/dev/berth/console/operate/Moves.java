package dev.berth.console.operate;

import dev.berth.MoveReport;
import dev.berth.Pool;
import dev.berth.Sizes;
import dev.berth.console.output.Fields;
import dev.berth.console.output.ProgressBar;
import dev.berth.trace.file.Counts;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs a call that moves buffers, with a progress bar, and describes what it did. */
final class Moves {
  private static final long POLL_MILLIS = 100;

  private Moves() {}

  /** Runs the call on this thread, while another follows the pool's count of moved bytes. */
  static MoveReport watch(
      ProgressBar bar, Pool pool, long expectedBytes, Supplier<MoveReport> call) {
    long before = pool.stats().movedBytes();
    try (bar;
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
      Runnable show = () -> bar.update(pool.stats().movedBytes() - before, expectedBytes);
      var _ = timer.scheduleWithFixedDelay(show, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
      return call.get();
    }
  }

  static Fields fields(Pool pool, MoveReport report) {
    return Fields.of("pool", pool.spec().name())
        .and("movedBuffers", report.movedBuffers())
        .and("movedBytes", report.movedBytes())
        .and("skippedBuffers", report.skippedBuffers());
  }

  /** Returns a sentence such as "Moved 3 buffers (96 MiB) to cpu:0." */
  static String describe(String verb, MoveReport report, String where) {
    String done =
        "%s %s (%s)%s."
            .formatted(
                verb,
                Counts.of(report.movedBuffers(), "buffer"),
                Sizes.format(report.movedBytes()),
                where);
    String skipped = Counts.of(report.skippedBuffers(), "buffer");
    return report.skippedBuffers() == 0
        ? done
        : done + " Skipped " + skipped + ", pinned or without room.";
  }
}
