package dev.berth.planner;

import dev.berth.plan.Problem;
import dev.berth.planner.model.Order;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A layout that only grows at its top, starting above the fixed buffers. Gaps are not used. */
final class Slots {
  /** Buffers of one shape fit each other's slots exactly. */
  private record Shape(long size, long alignment) {}

  private final Problem problem;
  private final long[] offsets;
  private long top;

  Slots(Problem problem) {
    this.problem = problem;
    offsets = new long[problem.count()];
    for (int buffer = 0; buffer < offsets.length; buffer++) {
      if (problem.fixedOffset(buffer).isPresent()) {
        offsets[buffer] = problem.fixedOffset(buffer).getAsLong();
        top = Math.max(top, offsets[buffer] + problem.size(buffer));
      }
    }
  }

  /** Gives a buffer a new slot, if it needs one. */
  void append(int buffer) {
    if (needsSlot(buffer)) {
      long alignment = problem.alignment(buffer);
      offsets[buffer] = Math.ceilDiv(top, alignment) * alignment;
      top = offsets[buffer] + problem.size(buffer);
    }
  }

  /** Adds a region in which some of the buffers share slots, with each other only. */
  void appendRegion(IntPredicate member) {
    int[] members =
        IntStream.range(0, offsets.length).filter(member.and(this::needsSlot)).toArray();
    Comparator<Integer> firstToExpire = Comparator.comparingLong(problem::upper);
    Map<Shape, Queue<Integer>> tenantsByShape = new HashMap<>();
    for (int buffer : Order.ascending(members, problem::lower)) {
      Queue<Integer> tenants =
          tenantsByShape.computeIfAbsent(
              new Shape(problem.size(buffer), problem.alignment(buffer)),
              _ -> new PriorityQueue<>(1, firstToExpire));
      if (!tenants.isEmpty() && problem.upper(tenants.element()) <= problem.lower(buffer)) {
        offsets[buffer] = offsets[tenants.remove()];
      } else {
        append(buffer);
      }
      tenants.add(buffer);
    }
  }

  long[] offsets() {
    return offsets;
  }

  private boolean needsSlot(int buffer) {
    return problem.size(buffer) > 0 && problem.fixedOffset(buffer).isEmpty();
  }
}
