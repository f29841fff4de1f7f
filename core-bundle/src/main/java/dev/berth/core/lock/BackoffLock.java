package dev.berth.core.lock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A non-reentrant lock for critical sections of tens of nanoseconds. Unlocking is a plain store and
 * wakes nobody: one waiter polls, and the others queue behind it.
 */
public class BackoffLock extends Padded {
  private static final VarHandle HELD = Fields.handle(MethodHandles.lookup(), "held", int.class);

  /** Fair, or the threads that have just had the lock would take every next turn too. */
  private final ReentrantLock waiters = new ReentrantLock(true);

  private volatile int held;

  /** Creates an open lock. */
  public BackoffLock() {}

  /** Takes the lock if it is open. Use {@link #isHeld} to poll, since this always writes. */
  public final boolean tryLock() {
    return (int) HELD.getAndSet(this, 1) == 0;
  }

  /** Takes the lock. */
  public void lock() {
    if (!tryLock()) {
      waiters.lock();
      try {
        await();
      } finally {
        waiters.unlock();
      }
    }
  }

  /** Opens the lock, which the caller holds. */
  public final void unlock() {
    HELD.setRelease(this, 0);
  }

  /** Returns whether some thread held the lock a moment ago. */
  public final boolean isHeld() {
    return held != 0;
  }

  /** Takes the lock after a collision. One thread at a time runs this. */
  void await() {
    Backoff backoff = new Backoff();
    while (isHeld() || !tryLock()) {
      backoff.pause();
    }
  }
}
