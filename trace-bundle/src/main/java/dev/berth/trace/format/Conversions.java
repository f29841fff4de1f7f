package dev.berth.trace.format;

import dev.berth.plan.Problem;
import dev.berth.trace.event.Trace;
import dev.berth.trace.event.TraceBuilder;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.Counts;
import dev.berth.trace.file.HeapBudget;
import dev.berth.trace.file.Limits;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Lifetimes from a trace, and a trace from lifetimes. Both keep the peak of live bytes. */
final class Conversions {
  private static final int BUFFER_BYTES = 120;

  private Conversions() {}

  /** A buffer lives from its allocation's event to its free's, or else to the end. */
  static Problem toProblem(Trace trace, String file) {
    if (trace.buffers() > Limits.BUFFERS) {
      throw new BadFileException(
          file,
          Counts.of(trace.buffers())
              + " buffers are past the limit of "
              + Counts.of(Limits.BUFFERS)
              + " a plan");
    }
    new HeapBudget(file).take(BUFFER_BYTES * trace.buffers());
    long[] uppers = new long[(int) trace.buffers()];
    Arrays.fill(uppers, trace.events());
    for (Trace.Cursor at = trace.cursor(); at.next(); ) {
      if (!at.isAllocation()) {
        uppers[at.buffer()] = at.event();
      }
    }
    Problem.Builder problem = Problem.builder();
    for (Trace.Cursor at = trace.cursor(); at.next(); ) {
      if (at.isAllocation()) {
        problem.add(at.event(), uppers[at.buffer()], at.size());
        trace.holder(at.buffer()).ifPresent(problem::named);
      }
    }
    try {
      return problem.build();
    } catch (IllegalArgumentException e) {
      throw new BadFileException(file, Objects.toString(e.getMessage()));
    }
  }

  /** At one time frees come first, and otherwise the rows keep their order. */
  static Trace toTrace(Problem problem, TraceBuilder trace) {
    int[] byLower = sorted(problem, problem::lower);
    int[] byUpper = sorted(problem, problem::upper);
    int[] slots = new int[problem.count()];
    int allocated = 0;
    for (int ending : byUpper) {
      while (allocated < byLower.length
          && problem.lower(byLower[allocated]) < problem.upper(ending)) {
        int starting = byLower[allocated++];
        slots[starting] = trace.allocate(problem.size(starting));
      }
      trace.free(slots[ending]);
    }
    return trace.build(buffer -> Optional.of(problem.name(byLower[buffer])));
  }

  /** Tells whether a problem says things that a trace cannot. */
  static boolean hasConstraints(Problem problem) {
    return IntStream.range(0, problem.count())
        .anyMatch(
            buffer ->
                problem.alignment(buffer) > 1
                    || problem.fixedOffset(buffer).isPresent()
                    || !problem.gaps(buffer).isEmpty());
  }

  private static int[] sorted(Problem problem, ToLongFunction<Integer> time) {
    return IntStream.range(0, problem.count())
        .boxed()
        .sorted(Comparator.comparingLong(time))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
