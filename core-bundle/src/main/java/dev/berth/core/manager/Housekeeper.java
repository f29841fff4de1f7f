package dev.berth.core.manager;

import dev.berth.core.device.Watchdog;
import dev.berth.core.lock.Daemons;
import dev.berth.core.pool.Heap;
import dev.berth.core.report.Log;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A manager's one lasting thread: delivers device events in order, and looks round now and then.
 */
final class Housekeeper {
  private static final long LONGEST_PERIOD_MILLIS = 500;
  private static final long SHORTEST_PERIOD_MILLIS = 10;

  private final Pools pools;
  private final Watchdog watchdog;
  private final Duration hangTimeout;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(work -> Daemons.create("housekeeper", work));

  /** The call to each placer that was under way at the last look. Used by the thread alone. */
  private Map<Heap, Sighting> sightings = Map.of();

  private record Sighting(int turn, long since, boolean reported) {}

  Housekeeper(Pools pools, Watchdog watchdog, Duration hangTimeout) {
    this.pools = pools;
    this.watchdog = watchdog;
    this.hangTimeout = hangTimeout;
    long period =
        Math.clamp(hangTimeout.toMillis() / 2, SHORTEST_PERIOD_MILLIS, LONGEST_PERIOD_MILLIS);
    var _ =
        thread.scheduleWithFixedDelay(
            shielded(this::lookRound), period, period, TimeUnit.MILLISECONDS);
  }

  /** Runs a task after those before it; once stopped, never. */
  void later(Runnable task) {
    try {
      thread.execute(shielded(task));
    } catch (RejectedExecutionException stopped) {
      // A closed manager tells nobody.
    }
  }

  /** Ends the thread after the tasks that are waiting, and waits a moment for that. */
  void stop(Duration patience) throws InterruptedException {
    thread.shutdown();
    thread.awaitTermination(patience.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Calls no plugin, or one that hangs would silence the watch on it. */
  private void lookRound() {
    watchdog.inspect();
    Map<Heap, Sighting> busy = new HashMap<>();
    for (ManagedPool pool : pools.all()) {
      pool.lookRound();
      for (Heap heap : pool.core().heaps().all()) {
        int turn = heap.turn();
        if ((turn & 1) != 0) {
          busy.put(heap, watch(pool, heap, turn));
        }
      }
    }
    sightings = busy;
  }

  private Sighting watch(ManagedPool pool, Heap heap, int turn) {
    Sighting last = sightings.get(heap);
    if (last == null || last.turn() != turn) {
      return new Sighting(turn, System.nanoTime(), false);
    }
    if (last.reported() || System.nanoTime() - last.since() < hangTimeout.toNanos()) {
      return last;
    }
    Log.warn(
        "Pool %s hangs: a call to strategy %s on %s has taken over %d ms. Other pools carry on."
            .formatted(
                pool.core().name(),
                heap.strategy(),
                heap.generation().name(),
                hangTimeout.toMillis()));
    return new Sighting(turn, last.since(), true);
  }

  private Runnable shielded(Runnable task) {
    return () -> Log.shield(this, task);
  }
}
