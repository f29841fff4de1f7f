package dev.berth.core.lock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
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

  private final ReentrantLock waiters = new ReentrantLock();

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
      boolean crowded = Integer.compareUnsigned(turn - lastCollision, CROWDED_TURNS) < 0;
      do {
        if (crowded) {
          backoff.sleep();
        } else {
          backoff.pause();
        }
      } while (!tryLock());
      lastCollision = turn;
    } finally {
      waiters.unlock();
    }
  }
}
