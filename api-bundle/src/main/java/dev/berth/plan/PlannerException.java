package dev.berth.plan;

import org.jspecify.annotations.Nullable;

/** A planner threw, returned an invalid layout, or claimed a bound that its layout disproves. */
public final class PlannerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String planner;

  PlannerException(String planner, String fault, @Nullable Throwable cause) {
    super("planner '" + planner + "' " + fault + "; choose another, and tell its author");
    this.planner = planner;
    if (cause != null) {
      initCause(cause);
    }
  }

  /** Returns the name of the faulty planner. */
  public String planner() {
    return planner;
  }
}
