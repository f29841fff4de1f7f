package dev.berth.core.move;

import dev.berth.core.lock.Daemons;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.report.Log;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a pool's {@link Evacuator} in the background until nothing is left to move. Each pool has a
 * thread of its own, and only while there is work, so a device that hangs holds up no other.
 */
public final class Reconciler {
  private static final long SHORTEST_REST_MILLIS = 1;
  private static final long LONGEST_REST_MILLIS = 50;
  private static final long REST_AFTER_FAILURE_MILLIS = 250;

  private final PoolCore pool;
  private final Evacuator evacuator;

  /** Guarded by this. */
  private @Nullable Thread worker;

  /** Guarded by this. */
  private boolean woken;

  /** The latest failure, as text, so that one which repeats is logged once. */
  private volatile String lastFailure = "";

  private volatile boolean failing;

  /** Creates the reconciler of a pool. */
  public Reconciler(PoolCore pool, Evacuator evacuator) {
    this.pool = pool;
    this.evacuator = evacuator;
  }

  /** Has a round start soon. Never blocks. */
  public synchronized void wake() {
    if (pool.soleUser() != null) {
      pool.requestChores();
    }
    woken = true;
    notifyAll();
    if (worker == null && !pool.heaps().isShutDown()) {
      worker = Daemons.create("reconciler " + pool.name(), this::work);
      worker.start();
    }
  }

  /** After the pool's shutdown: waits a moment for the thread to end. */
  public void stop(Duration patience) throws InterruptedException {
    Thread last;
    synchronized (this) {
      notifyAll();
      last = worker;
    }
    if (last != null && !last.equals(Thread.currentThread())) {
      last.join(patience);
    }
  }

  /** Runs one round on the calling thread, and returns whether work is left. */
  public boolean round() {
    failing = false;
    try {
      return evacuator.round(this::report);
    } catch (RuntimeException e) {
      report(e);
      return true;
    }
  }

  private void work() {
    try {
      long rest = SHORTEST_REST_MILLIS;
      while (true) {
        long began = System.nanoTime();
        boolean unfinished = pool.isAccessible() ? round() : remindOwner();
        // Looking at many pinned buffers again and again must not take over a core.
        long tookMillis = Math.min(1000, (System.nanoTime() - began) / 1_000_000);
        long pause = Math.max(failing ? REST_AFTER_FAILURE_MILLIS : rest, tookMillis);
        if (!restOrEnd(unfinished, pause)) {
          return;
        }
        rest = Math.min(LONGEST_REST_MILLIS, 2 * rest);
      }
    } finally {
      retire();
    }
  }

  private boolean remindOwner() {
    pool.requestChores();
    return pool.heaps().all().stream().anyMatch(Heap::isSealed);
  }

  /** Returns false, as no longer the worker, if there is nothing more to do. */
  private synchronized boolean restOrEnd(boolean unfinished, long millis) {
    try {
      long end = System.nanoTime() + millis * 1_000_000;
      while (unfinished && !woken && !pool.heaps().isShutDown() && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Log.debug("The reconciler of pool " + pool.name() + " ignores an interrupt");
    }
    boolean goOn = (unfinished || woken) && !pool.heaps().isShutDown();
    woken = false;
    if (!goOn) {
      retire();
    }
    return goOn;
  }

  private synchronized void retire() {
    if (Thread.currentThread().equals(worker)) {
      worker = null;
    }
  }

  private void report(RuntimeException failure) {
    failing = true;
    String text = String.valueOf(failure.getMessage());
    if (!text.equals(lastFailure)) {
      lastFailure = text;
      Log.warn("Pool " + pool.name() + " could not move a buffer, and will try again. " + text);
    }
  }
}
