package dev.berth.planner.model;

import java.util.function.BooleanSupplier;

/**
 * Counts one thread's work, and says when to stop. Every decision but the last, to stop, is taken
 * from this count and never from the clock, which is what makes a run repeatable.
 *
 * <p>A step is about one array element visited: a nanosecond or two.
 */
public final class Budget {
  private static final long STEPS_BETWEEN_POLLS = 20_000;

  private final long limit;
  private final BooleanSupplier stop;
  private long spent;
  private long nextPoll;
  private boolean stopped;

  /** Allows {@code limit} steps, or fewer if {@code stop} turns true. */
  public Budget(long limit, BooleanSupplier stop) {
    this.limit = limit;
    this.stop = stop;
  }

  /** Returns a budget for work that must be finished. */
  public static Budget unlimited() {
    return new Budget(Long.MAX_VALUE, () -> false);
  }

  /** Counts work done. */
  public void spend(long steps) {
    spent += steps;
  }

  /** Returns the steps so far. */
  public long spent() {
    return spent;
  }

  /** Returns whether to stop. Once true it stays true, and it is cheap enough for inner loops. */
  public boolean isExhausted() {
    if (!stopped && spent >= nextPoll) {
      nextPoll = spent + STEPS_BETWEEN_POLLS;
      stopped = stop.getAsBoolean();
    }
    return stopped || spent >= limit;
  }
}
