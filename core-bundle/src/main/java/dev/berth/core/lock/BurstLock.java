package dev.berth.core.lock;

import java.util.concurrent.locks.LockSupport;

/**
 * A lock that busy threads share in bursts. When they collide often, a waiter stands back for as
 * long as the holder keeps returning, up to about 0.2 ms. The holder then runs with the guarded
 * data in its own cache, which is several times faster than taking turns.
 */
public final class BurstLock extends BackoffLock {
  /** Collisions fewer turns apart than this count as a crowd. */
  private static final int CROWDED_TURNS = 32;

  /** A burst is over when no turn is taken for this long. */
  private static final long PAUSE_NANOS = 2_000;

  /** How often a waiter looks for such a pause, before it sleeps through the rest of the burst. */
  private static final int LOOKS = 25;

  private static final long SLEEP_NANOS = 100_000;

  /** Written under the lock, and read without it as a hint. */
  private int turns;

  /** Used only by the one thread that is in {@link #await()}. */
  private int lastCollision = -CROWDED_TURNS;

  /** Creates an open lock. */
  public BurstLock() {}

  /** Takes the lock, and counts the turn. */
  @Override
  public void lock() {
    super.lock();
    turns++;
  }

  /** Returns a number that is odd, and stays the same, for as long as one turn lasts. */
  public int turn() {
    return (isHeld() ? 1 : 0) + 2 * turns;
  }

  @Override
  void await() {
    if (Integer.compareUnsigned(turns - lastCollision, CROWDED_TURNS) < 0) {
      standBack();
    }
    super.await();
    lastCollision = turns;
  }

  /** Sleeping at once would stall a producer and its consumer, whose bursts wait for each other. */
  private void standBack() {
    for (int look = 0; look < LOOKS; look++) {
      int before = turn();
      for (long start = System.nanoTime(); System.nanoTime() - start < PAUSE_NANOS; ) {
        Thread.onSpinWait();
      }
      if (turn() == before) {
        return;
      }
    }
    LockSupport.parkNanos(SLEEP_NANOS);
  }
}
