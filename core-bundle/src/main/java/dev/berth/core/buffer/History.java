package dev.berth.core.buffer;

import dev.berth.core.report.CallSite;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.StringJoiner;

/** Where a watched buffer was allocated, and its latest retains and releases. Thread-safe. */
public final class History {
  private static final int KEPT_STEPS = 16;

  private final String birth = step("allocated");
  private final Deque<String> steps = new ArrayDeque<>();
  private long dropped;

  /** Starts the history of a buffer that the calling thread is allocating. */
  public History() {}

  /** Adds what the calling thread is doing. */
  public void add(String what) {
    String step = step(what);
    synchronized (this) {
      steps.addLast(step);
      if (steps.size() > KEPT_STEPS) {
        steps.removeFirst();
        dropped++;
      }
    }
  }

  @Override
  public synchronized String toString() {
    StringJoiner text = new StringJoiner("\n").add(birth);
    if (dropped > 0) {
      text.add("(" + dropped + " earlier steps are not kept)");
    }
    steps.forEach(text::add);
    return text.toString();
  }

  private static String step(String what) {
    return what + " on thread " + Thread.currentThread().getName() + CallSite.stack();
  }
}
