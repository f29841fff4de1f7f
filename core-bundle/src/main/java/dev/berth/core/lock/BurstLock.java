package dev.berth.core.lock;

import java.util.concurrent.locks.LockSupport;

/**
 * A lock that busy threads share in bursts. When they collide often, a waiter sleeps instead of
 * spinning. The holder then runs with the guarded data in its own cache, which is several times
 * faster than taking turns.
 */
public final class BurstLock extends BackoffLock {
  /** Collisions fewer turns apart than this count as a crowd. */
  private static final int CROWDED_TURNS = 32;

  /** Long enough for a burst to pay for moving the guarded data to another processor's cache. */
  private static final long BURST_NANOS = 150_000;

  /** Written under the lock. */
  private int turns;

  private int lastCollision = -CROWDED_TURNS;

  /** Creates an open lock. */
  public BurstLock() {}

  /** Takes the lock, and counts the turn. */
  public void takeTurn() {
    lock();
    turns++;
  }

  /** Returns a number that is odd, and stays the same, for as long as one turn lasts. */
  public int turn() {
    return (isHeld() ? 1 : 0) + 2 * turns;
  }

  @Override
  void await() {
    if (Integer.compareUnsigned(turns - lastCollision, CROWDED_TURNS) < 0) {
      LockSupport.parkNanos(BURST_NANOS);
    }
    super.await();
    lastCollision = turns;
  }
}
