package dev.berth.plan;

import java.time.Duration;

/** A result whose verdicts all follow from three sizes, so that they cannot disagree. */
record CheckedResult(
    String planner, Layout layout, long capacity, long provedBound, Duration elapsed)
    implements PlanResult {
  @Override
  public Outcome outcome() {
    if (fits()) {
      return isOptimal() ? Outcome.OPTIMAL : Outcome.FEASIBLE;
    }
    return provedBound > capacity ? Outcome.IMPOSSIBLE : Outcome.NOT_FOUND;
  }

  @Override
  public boolean fits() {
    return layout.size() <= capacity;
  }

  @Override
  public boolean isOptimal() {
    return layout.size() == provedBound;
  }
}
