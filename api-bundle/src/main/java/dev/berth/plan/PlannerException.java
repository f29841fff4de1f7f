package dev.berth.plan;

import dev.berth.BerthException;
import org.jspecify.annotations.Nullable;

/** A planner threw, returned an invalid layout, or claimed a bound that its layout disproves. */
public final class PlannerException extends BerthException {
  private static final long serialVersionUID = 1;

  private final String planner;

  PlannerException(String planner, String fault, @Nullable Throwable cause) {
    super("planner '" + planner + "' " + fault + "; choose another, and tell its author", cause);
    this.planner = planner;
  }

  /** Returns the name of the faulty planner. */
  public String planner() {
    return planner;
  }
}
