package dev.berth.plan;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A way to choose offsets for a {@link Problem}. Register one as an OSGi service, or provide it to
 * {@link java.util.ServiceLoader}, and it is in use.
 *
 * <p>Applications call it through {@link Planning#run}, which checks the answer. Several threads
 * may plan with one instance at once, so it keeps nothing between calls.
 */
@ConsumerType
public interface Planner {
  /** Returns the name that users choose this planner by, such as {@code first-fit}. */
  String name();

  /**
   * Chooses an offset for every buffer, honouring alignments and fixed offsets.
   *
   * <p>A valid layout always exists, and one is always returned: the best so far when {@link
   * PlanContext#shouldStop} turns true, even if it exceeds the capacity. Any threads that the
   * planner starts have ended by then, and the caller's interrupt flag stays set if it was set.
   *
   * @return a new array of offsets in bytes, indexed like the problem's buffers
   */
  long[] plan(Problem problem, PlanContext context);
}
