package dev.berth.plan;

import org.osgi.annotation.versioning.ProviderType;

/**
 * What a {@link Planner} may ask and tell during one call. It belongs to {@link Planning#run}, and
 * any thread may use it until that call returns.
 */
@ProviderType
public interface PlanContext {
  /** Returns what the caller asked for. */
  PlanOptions options();

  /**
   * Returns whether the time limit has passed or the calling thread has been interrupted. It costs
   * about as much as reading the clock; ask every millisecond or so.
   */
  boolean shouldStop();

  /** Reports progress: the planner now holds a valid layout of {@code size} bytes. */
  void found(long size);

  /** Reports a proof that every valid layout takes at least {@code size} bytes. */
  void provedAtLeast(long size);
}
