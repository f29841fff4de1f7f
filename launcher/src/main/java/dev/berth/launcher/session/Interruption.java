package dev.berth.launcher.session;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries a Ctrl-C to the thread that runs a script, and to nothing that thread does afterwards.
 *
 * <p>Gogo's own {@code Job.interrupt} will not do: it misses a job that is about to start, and one
 * that it cancels before its first instruction never ends.
 */
final class Interruption {
  private final Set<Thread> finishers = Collections.synchronizedSet(new HashSet<>());
  private @Nullable Thread runner;
  private boolean requested;

  /**
   * Returns where a command lists its thread while an interrupt would make it finish early with a
   * result. A request takes those threads off the list and goes to them alone, and the script waits
   * for them.
   */
  Set<Thread> finishers() {
    return finishers;
  }

  /** Makes the calling thread the one to interrupt. */
  synchronized void begin() {
    runner = Thread.currentThread();
    requested = false;
  }

  /** Interrupts the script, and returns whether one is running. Any thread may call it. */
  synchronized boolean request() {
    if (runner == null) {
      return false;
    }
    synchronized (finishers) {
      if (finishers.isEmpty()) {
        runner.interrupt();
      } else {
        finishers.forEach(Thread::interrupt);
        finishers.clear();
      }
    }
    requested = true;
    return true;
  }

  /** Returns whether the latest script was interrupted. */
  synchronized boolean isRequested() {
    return requested;
  }

  /** Leaves the calling thread free of any request. */
  synchronized void end() {
    runner = null;
    if (requested) {
      var _ = Thread.interrupted();
    }
  }
}
