package dev.berth.stress.device;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A native stream whose work runs as late as it may: when someone waits for it, or keeps asking.
 * Guarded by the device.
 */
final class LateQueue {
  private static final int QUERIES_PER_STEP = 8;

  private final Deque<Runnable> work = new ArrayDeque<>();
  private long done;
  private long queries;

  void add(Runnable step) {
    work.add(step);
  }

  /** Returns the position behind all work queued so far. */
  long end() {
    return done + work.size();
  }

  boolean isIdle() {
    return work.isEmpty();
  }

  boolean hasReached(long position) {
    if (done < position && ++queries % QUERIES_PER_STEP == 0) {
      runTo(done + 1);
    }
    return done >= position;
  }

  void runTo(long position) {
    while (done < position) {
      done++;
      work.remove().run();
    }
  }
}
