package dev.berth.plan;

import java.time.Duration;
import org.osgi.annotation.versioning.ProviderType;

/** The checked answer of one planner. Immutable, and holds no reference to the planner. */
@ProviderType
public interface PlanResult {
  /** How a layout compares with the capacity, and what is proved about it. */
  enum Outcome {
    /** It fits, and no smaller layout exists. */
    OPTIMAL,
    /** It fits, or there is no capacity; a smaller layout may exist. */
    FEASIBLE,
    /** It exceeds the capacity, and so does every layout. */
    IMPOSSIBLE,
    /** It exceeds the capacity, but more time or another planner may find one that fits. */
    NOT_FOUND
  }

  /** Returns the name of the planner. */
  String planner();

  /**
   * Returns the best layout found. It is valid whatever the outcome, but may exceed the capacity.
   */
  Layout layout();

  /** Returns how the layout compares with the capacity. */
  Outcome outcome();

  /** Returns whether the layout is within the capacity, or there is no capacity. */
  boolean fits();

  /** Returns whether it is proved that no smaller layout exists, whether or not this one fits. */
  boolean isOptimal();

  /** Returns the bytes that every layout is proved to need: {@link Problem#lowerBound} or more. */
  long provedBound();

  /** Returns the time that the planner took, without the check of its answer. */
  Duration elapsed();
}
