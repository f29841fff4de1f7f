package dev.berth.core.lock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A non-reentrant lock for critical sections of tens of nanoseconds.
 *
 * <p>Unlocking is a plain store and wakes nobody: one waiter polls, and the others queue behind it.
 * When threads collide often, the poller sleeps instead of spinning. The holder then runs in bursts
 * with the guarded data in its own cache, which is several times faster than taking turns.
 */
public class BackoffLock {
  private static final VarHandle TURN = Fields.handle(MethodHandles.lookup(), "turn", int.class);

  /** Collisions fewer turns apart than this count as a crowd. */
  private static final int CROWDED_TURNS = 64;

  /** Long enough for a burst to pay for moving the guarded data to another processor's cache. */
  private static final long BURST_NANOS = 150_000;

  /** Fair, or the threads that have just had a burst would take every next one too. */
  private final ReentrantLock waiters = new ReentrantLock(true);

  /** Rises with each lock and unlock, so it is odd while held. */
  private volatile int turn;

  /** Guarded by {@link #waiters}. */
  private int lastCollision = -CROWDED_TURNS;

  /** Creates an open lock. */
  public BackoffLock() {}

  /** Takes the lock if it is open. */
  public final boolean tryLock() {
    int seen = turn;
    return (seen & 1) == 0 && TURN.compareAndSet(this, seen, seen + 1);
  }

  /** Takes the lock. */
  public final void lock() {
    if (!tryLock()) {
      await();
    }
  }

  /** Opens the lock, which the caller holds. */
  public final void unlock() {
    TURN.setRelease(this, (int) TURN.get(this) + 1);
  }

  /** Returns a number that is odd, and stays the same, for as long as one hold lasts. */
  public final int turn() {
    return turn;
  }

  private void await() {
    waiters.lock();
    try {
      Backoff backoff = new Backoff();
      if (Integer.compareUnsigned(turn - lastCollision, CROWDED_TURNS) < 0) {
        LockSupport.parkNanos(BURST_NANOS);
      }
      while (!tryLock()) {
        backoff.pause();
      }
      lastCollision = turn;
    } finally {
      waiters.unlock();
    }
  }
}
