package dev.berth.launcher.session;

import org.jspecify.annotations.Nullable;

/**
 * Carries a Ctrl-C to the thread that runs a script, and to nothing that thread does afterwards.
 *
 * <p>Gogo's own {@code Job.interrupt} will not do: it misses a job that is about to start, and one
 * that it cancels before its first instruction never ends.
 */
final class Interruption {
  private @Nullable Thread runner;
  private boolean requested;

  /** Makes the calling thread the one to interrupt. */
  synchronized void begin() {
    runner = Thread.currentThread();
    requested = false;
  }

  /** Interrupts the script, if one is running. Any thread may call it. */
  synchronized void request() {
    if (runner != null) {
      requested = true;
      runner.interrupt();
    }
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
