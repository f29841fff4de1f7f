package dev.berth.plan;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The clock, the progress and the proofs of one call to a planner. */
final class RunContext implements PlanContext {
  private final Thread caller = Thread.currentThread();
  private final long started = System.nanoTime();
  private final PlanOptions options;
  private final long limitNanos;
  private final AtomicLong provedBound;
  private volatile @Nullable RuntimeException listenerFailure;

  /** Guarded by {@code this}, which also keeps the listener's calls in order. */
  private long smallest = Long.MAX_VALUE;

  RunContext(PlanOptions options, long knownBound) {
    this.options = options;
    // Unlike Duration.toNanos, this saturates when given "forever".
    this.limitNanos = TimeUnit.NANOSECONDS.convert(options.timeLimit());
    this.provedBound = new AtomicLong(knownBound);
  }

  @Override
  public PlanOptions options() {
    return options;
  }

  @Override
  public boolean shouldStop() {
    return System.nanoTime() - started >= limitNanos
        || caller.isInterrupted()
        || listenerFailure != null;
  }

  @Override
  public synchronized void found(long size) {
    if (size >= smallest || listenerFailure != null) {
      return;
    }
    smallest = size;
    try {
      options.progress().accept(size);
    } catch (RuntimeException e) {
      // Thrown through the planner, this would be reported as the planner's fault.
      listenerFailure = e;
    }
  }

  @Override
  public void provedAtLeast(long size) {
    provedBound.accumulateAndGet(size, Math::max);
  }

  long provedBound() {
    return provedBound.get();
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  void rethrowListenerFailure() {
    RuntimeException failure = listenerFailure;
    if (failure != null) {
      throw failure;
    }
  }
}
