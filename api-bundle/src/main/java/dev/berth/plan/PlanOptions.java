package dev.berth.plan;

import java.time.Duration;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongConsumer;

/**
 * What to ask of a planner. Immutable: each setter returns a copy, and throws {@link
 * IllegalArgumentException} for a value out of range.
 */
public final class PlanOptions {
  private static final int MAX_THREADS = 1024;

  private final OptionalLong capacity;
  private final Duration timeLimit;
  private final int threads;
  private final long seed;
  private final OptionalLong workBudget;
  private final LongConsumer progress;

  private PlanOptions(
      OptionalLong capacity,
      Duration timeLimit,
      int threads,
      long seed,
      OptionalLong workBudget,
      LongConsumer progress) {
    this.capacity = capacity;
    this.timeLimit = timeLimit;
    this.threads = threads;
    this.seed = seed;
    this.workBudget = workBudget;
    this.progress = progress;
  }

  /** Asks for the smallest layout that all cores find in two seconds, with seed 0. */
  public static PlanOptions defaults() {
    int cores = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    return new PlanOptions(
        OptionalLong.empty(), Duration.ofSeconds(2), cores, 0, OptionalLong.empty(), _ -> {});
  }

  /** Asks for the first layout of at most {@code bytes}, rather than for the smallest. */
  public PlanOptions capacity(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("capacity " + bytes + " must be 0 or more");
    }
    return new PlanOptions(OptionalLong.of(bytes), timeLimit, threads, seed, workBudget, progress);
  }

  /** Returns the bytes to fit in, or nothing when the smallest layout is wanted. */
  public OptionalLong capacity() {
    return capacity;
  }

  /** Sets how long the planner may take before it settles for its best layout so far. */
  public PlanOptions timeLimit(Duration limit) {
    if (limit.isNegative()) {
      throw new IllegalArgumentException("time limit " + limit + " must be 0 or more");
    }
    return new PlanOptions(capacity, limit, threads, seed, workBudget, progress);
  }

  /** Returns how long the planner may take. */
  public Duration timeLimit() {
    return timeLimit;
  }

  /** Sets the most threads that may plan at once, the caller's included: 1 to 1,024. */
  public PlanOptions threads(int count) {
    if (count < 1 || count > MAX_THREADS) {
      throw new IllegalArgumentException("threads " + count + " must be 1 to " + MAX_THREADS);
    }
    return new PlanOptions(capacity, timeLimit, count, seed, workBudget, progress);
  }

  /** Returns the most threads that may plan at once. */
  public int threads() {
    return threads;
  }

  /** Sets the seed of the planner's random choices. */
  public PlanOptions seed(long value) {
    return new PlanOptions(capacity, timeLimit, threads, value, workBudget, progress);
  }

  /** Returns the seed of the planner's random choices. */
  public long seed() {
    return seed;
  }

  /**
   * Limits planning by counting work, in steps of the planner's own. With one thread, the same
   * problem, seed and budget give the same layout on any machine, provided that the time limit does
   * not end the run first. A planner may exceed the budget to complete its first layout.
   */
  public PlanOptions workBudget(long steps) {
    if (steps < 0) {
      throw new IllegalArgumentException("work budget " + steps + " must be 0 or more");
    }
    return new PlanOptions(capacity, timeLimit, threads, seed, OptionalLong.of(steps), progress);
  }

  /** Returns the most steps that the planner may take, or nothing when only time limits it. */
  public OptionalLong workBudget() {
    return workBudget;
  }

  /**
   * Sets a listener for the size in bytes of each better layout. It is called on the planner's
   * threads, one call at a time, and should return quickly.
   */
  public PlanOptions onProgress(LongConsumer listener) {
    Objects.requireNonNull(listener, "listener");
    return new PlanOptions(capacity, timeLimit, threads, seed, workBudget, listener);
  }

  LongConsumer progress() {
    return progress;
  }
}
