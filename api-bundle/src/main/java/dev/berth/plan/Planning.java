package dev.berth.plan;

import java.time.Duration;

/** Runs planners and checks what they return. Any thread may call it. */
public final class Planning {
  private Planning() {}

  /**
   * Plans on the calling thread, and checks the layout in O(n log n).
   *
   * <p>An interrupt ends planning as the time limit does: the best layout so far is returned, and
   * the thread stays interrupted. An exception from the progress listener also ends planning, and
   * is then thrown from here.
   *
   * @throws PlannerException if the planner throws or its answer is wrong
   */
  public static PlanResult run(Planner planner, Problem problem, PlanOptions options) {
    String name = planner.name();
    RunContext context = new RunContext(options, problem.evidentBound());
    long[] offsets;
    try {
      offsets = planner.plan(problem, context);
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      throw new PlannerException(name, "failed with " + e, e);
    }
    Duration elapsed = context.elapsed();
    Layout layout = check(name, problem, offsets);
    long proved = context.provedBound();
    if (proved > layout.size()) {
      throw new PlannerException(
          name,
          "claimed that " + proved + " bytes are needed, yet its layout takes " + layout.size(),
          null);
    }
    context.found(layout.size());
    context.rethrowListenerFailure();
    return new CheckedResult(
        name, layout, options.capacity().orElse(Long.MAX_VALUE), proved, elapsed);
  }

  private static Layout check(String planner, Problem problem, long[] offsets) {
    if (offsets == null) {
      throw new PlannerException(planner, "returned no layout", null);
    }
    try {
      return Layout.of(problem, offsets);
    } catch (IllegalArgumentException e) {
      throw new PlannerException(planner, "returned an invalid layout: " + e.getMessage(), e);
    }
  }
}
