package dev.berth.tck;

import dev.berth.plan.Problem;
import dev.berth.plan.Span;

/** Solves {@link PlanSamples#tiny} problems by trying every offset, with a bit for each byte. */
final class BruteForce {
  private final Problem problem;

  /** For each buffer and time, the bytes in use. */
  private final long[][] shapes;

  private BruteForce(Problem problem) {
    this.problem = problem;
    shapes = new long[problem.count()][PlanSamples.TINY_TIMES];
    for (int buffer = 0; buffer < shapes.length; buffer++) {
      for (Span use : problem.uses(buffer)) {
        for (long time = use.lower(); time < use.upper(); time++) {
          shapes[buffer][(int) time] = (1L << use.to()) - (1L << use.from());
        }
      }
    }
  }

  static long smallestSize(Problem problem) {
    BruteForce search = new BruteForce(problem);
    for (long size = problem.lowerBound(); size < Long.SIZE; size++) {
      if (search.fits(0, size, new long[PlanSamples.TINY_TIMES])) {
        return size;
      }
    }
    throw new IllegalArgumentException("too large to try every offset: " + problem);
  }

  private boolean fits(int buffer, long size, long[] taken) {
    if (buffer == shapes.length) {
      return true;
    }
    long last = size - problem.size(buffer);
    for (long offset = 0; offset <= last; offset += problem.alignment(buffer)) {
      long[] next = taken.clone();
      boolean allowed = problem.fixedOffset(buffer).orElse(offset) == offset;
      for (int time = 0; time < next.length && allowed; time++) {
        allowed = (next[time] & shapes[buffer][time] << offset) == 0;
        next[time] |= shapes[buffer][time] << offset;
      }
      if (allowed && fits(buffer + 1, size, next)) {
        return true;
      }
    }
    return false;
  }
}
