package dev.berth.core.lock;

import java.util.concurrent.locks.LockSupport;

/** One thread's wait for something that nobody signals: spins at first, then sleeps ever longer. */
public final class Backoff {
  private static final int SPINS = 128;
  private static final long SHORTEST_SLEEP_NANOS = 10_000;
  private static final long LONGEST_SLEEP_NANOS = 500_000;

  private int spins;
  private long sleepNanos = SHORTEST_SLEEP_NANOS;

  /** Waits a little. */
  public void pause() {
    if (spins < SPINS) {
      spins++;
      Thread.onSpinWait();
    } else {
      sleep();
    }
  }

  /** Waits without spinning. An interrupt stays set, and does not turn the wait into a spin. */
  public void sleep() {
    boolean interrupted = Thread.interrupted();
    LockSupport.parkNanos(sleepNanos);
    sleepNanos = Math.min(LONGEST_SLEEP_NANOS, sleepNanos + sleepNanos / 2);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
