package dev.berth.tck;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Puts buffers end to end, correctly but for one flaw. */
final class FlawedPlanner implements Planner {
  /** Each flaw, and the test that must catch it. */
  enum Flaw {
    NONE(""),
    AWKWARD_NAME("hasNameThatCanBeTypedInLists"),
    NEEDS_A_BUFFER("laysOutNothing"),
    OFF_BY_ONE("keepsLiveBuffersApart"),
    IGNORES_ALIGNMENT("honoursAlignment"),
    MOVES_FIXED_BUFFERS("honoursFixedOffsets"),
    SKIPS_BUFFERS_WITH_GAPS("keepsTheBytesThatGapsStillUse"),
    TRUSTS_HINTS("isNotMisledByHintsAndMarks"),
    COUNTS_IN_INTS("copesWithTheLargestSizesAndTimes"),
    GIVES_UP("returnsValidLayoutsThatExceedTheCapacity"),
    BOASTS("reportsOnlyProgressThatItKeeps"),
    CLAIMS_TO_BE_OPTIMAL("agreesWithBruteForce"),
    IS_NOT_EXACT("agreesWithBruteForce"),
    IGNORES_THE_CLOCK("stopsAtTheTimeLimit"),
    CLEARS_THE_INTERRUPT("stopsWhenInterruptedAndStaysInterrupted"),
    IGNORES_THE_SEED("repeatsItselfGivenOneThreadSeedAndBudget"),
    REMEMBERS("keepsNothingBetweenCallsOrThreads");

    final String caughtBy;

    Flaw(String caughtBy) {
      this.caughtBy = caughtBy;
    }
  }

  private final Flaw flaw;
  private final AtomicInteger calls = new AtomicInteger();

  FlawedPlanner(Flaw flaw) {
    this.flaw = flaw;
  }

  @Override
  public String name() {
    return flaw == Flaw.AWKWARD_NAME ? "end, to end" : "end-to-end";
  }

  @Override
  public long[] plan(Problem problem, PlanContext context) {
    long[] offsets = new long[problem.count()];
    long top = 0;
    for (int i = 0; i < offsets.length; i++) {
      if (isFixed(problem, i)) {
        offsets[i] = problem.fixedOffset(i).getAsLong();
        top = Math.max(top, offsets[i] + problem.size(i));
      }
    }
    top += flaw == Flaw.IGNORES_THE_SEED ? ThreadLocalRandom.current().nextInt(1 << 30) : 0;
    top += flaw == Flaw.REMEMBERS ? 100L * calls.getAndIncrement() : 0;
    for (int i = 0; i < offsets.length; i++) {
      if (!isFixed(problem, i)) {
        long alignment = flaw == Flaw.IGNORES_ALIGNMENT ? 1 : problem.alignment(i);
        long offset = Math.ceilDiv(top, alignment) * alignment;
        offsets[i] = flaw == Flaw.TRUSTS_HINTS ? problem.hint(i).orElse(offset) : offset;
        top = offset + room(problem, i);
      }
    }
    misbehave(problem, context, top);
    boolean fits = top <= context.options().capacity().orElse(top);
    return flaw == Flaw.GIVES_UP && !fits ? null : offsets;
  }

  private boolean isFixed(Problem problem, int buffer) {
    return problem.fixedOffset(buffer).isPresent() && flaw != Flaw.MOVES_FIXED_BUFFERS;
  }

  private long room(Problem problem, int buffer) {
    return switch (flaw) {
      case OFF_BY_ONE -> problem.size(buffer) - 1;
      case COUNTS_IN_INTS -> (int) problem.size(buffer);
      case SKIPS_BUFFERS_WITH_GAPS -> problem.gaps(buffer).isEmpty() ? problem.size(buffer) : 0;
      default -> problem.size(buffer);
    };
  }

  private void misbehave(Problem problem, PlanContext context, long size) {
    switch (flaw) {
      case NEEDS_A_BUFFER -> context.provedAtLeast(problem.size(0));
      case BOASTS -> context.found(problem.lowerBound());
      case CLAIMS_TO_BE_OPTIMAL -> context.provedAtLeast(size);
      case CLEARS_THE_INTERRUPT -> Thread.interrupted();
      case IGNORES_THE_CLOCK -> {
        while (!Thread.currentThread().isInterrupted()) {
          LockSupport.park();
        }
      }
      default -> {}
    }
  }
}
