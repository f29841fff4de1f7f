package dev.berth.planned;

import dev.berth.plan.Problem;
import java.util.ArrayList;
import java.util.List;

/**
 * One unbroken time that a request spends in the block. An ordinary request has one stay. A
 * streamed one has a stay around each run of its uses, each with an offset of its own.
 *
 * @param lower the first step at which the bytes are taken, to be loaded or used
 * @param upper the first step at which they are free again, after any save
 */
record Stay(int token, PlanRequest request, long lower, long upper, int firstUse, int lastUse) {
  /** Later than any step. */
  private static final long FOREVER = 1L << 32;

  /** Returns the one stay of a request that is not streamed. */
  static Stay resident(int token, PlanRequest request) {
    boolean kept = request.lifespan == Lifespan.MODEL;
    return new Stay(
        token,
        request,
        kept ? 0 : request.start,
        kept ? FOREVER : request.end,
        request.firstUse(),
        request.lastUse());
  }

  /** Returns a request's stays in order. They neither overlap nor touch. */
  static List<Stay> of(int token, PlanRequest request, int lookAhead) {
    if (!request.isStreamed()) {
      return List.of(resident(token, request));
    }
    if (request.steps.isEmpty()) {
      return List.of(streamed(token, request, request.firstUse(), request.lastUse(), lookAhead));
    }
    List<Stay> stays = new ArrayList<>();
    for (int step : request.steps) {
      Stay stay = streamed(token, request, step, step, lookAhead);
      if (!stays.isEmpty() && stay.lower <= stays.getLast().upper) {
        stay = streamed(token, request, stays.removeLast().firstUse, step, lookAhead);
      }
      stays.add(stay);
    }
    return stays;
  }

  private static Stay streamed(int token, PlanRequest request, int first, int last, int lookAhead) {
    // A save gets one step of its own, so that it too runs beside the work.
    int saving = lookAhead > 0 && isSavedAfter(request, last) ? 1 : 0;
    return new Stay(
        token, request, Math.max(0, first - lookAhead), last + 1L + saving, first, last);
  }

  private static boolean isSavedAfter(PlanRequest request, int step) {
    return request.isSwapped
        && switch (request.lifespan) {
          case STEP -> false;
          case PASS -> step < request.lastUse();
          case MODEL -> true;
        };
  }

  /** Returns whether a later stay needs what is written in this one. */
  boolean isSaved() {
    return isSavedAfter(request, lastUse);
  }

  /** Returns whether this stay goes on from what an earlier one wrote. */
  boolean resumes() {
    return request.lifespan == Lifespan.MODEL || firstUse > request.firstUse();
  }

  boolean covers(long step) {
    return lower <= step && step < upper;
  }

  boolean overlaps(Stay other) {
    return lower < other.upper && other.lower < upper;
  }

  long size() {
    return request.size;
  }

  void addTo(Problem.Builder problem) {
    problem.add(lower, upper, size()).alignedTo(request.alignment);
    problem.named(request.name == null ? "token " + token : request.name);
    if (request.isWeightGradient) {
      problem.weightGradient();
    }
    if (request.lifespan == Lifespan.STEP && !request.isStreamed() && !request.steps.isEmpty()) {
      long idleFrom = lower;
      for (int step : request.steps) {
        if (idleFrom < step) {
          problem.gap(idleFrom, step);
        }
        idleFrom = step + 1L;
      }
      if (idleFrom < upper) {
        problem.gap(idleFrom, upper);
      }
    }
  }
}
