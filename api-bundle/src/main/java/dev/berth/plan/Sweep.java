package dev.berth.plan;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Walks through time over the uses of some buffers, which gives both the bound and the check. */
final class Sweep {
  private final Problem problem;
  private final int[] buffers;
  private final long[] lowers;
  private final long[] uppers;
  private final long[] froms;
  private final long[] tos;

  Sweep(Problem problem, IntPredicate included) {
    this.problem = problem;
    int count = 0;
    for (int buffer = 0; buffer < problem.count(); buffer++) {
      count += included.test(buffer) ? problem.uses(buffer).size() : 0;
    }
    buffers = new int[count];
    lowers = new long[count];
    uppers = new long[count];
    froms = new long[count];
    tos = new long[count];
    int use = 0;
    for (int buffer = 0; use < count; buffer++) {
      if (included.test(buffer)) {
        for (Span span : problem.uses(buffer)) {
          buffers[use] = buffer;
          lowers[use] = span.lower();
          uppers[use] = span.upper();
          froms[use] = span.from();
          tos[use++] = span.to();
        }
      }
    }
  }

  /** Returns the most bytes in use at one time. */
  long peakLoad() {
    int[] byEnd = orderOf(uppers);
    int ended = 0;
    long load = 0;
    long peak = 0;
    for (int use : orderOf(lowers)) {
      for (; uppers[byEnd[ended]] <= lowers[use]; ended++) {
        load -= tos[byEnd[ended]] - froms[byEnd[ended]];
      }
      load += tos[use] - froms[use];
      peak = Math.max(peak, load);
    }
    return peak;
  }

  /** Throws {@link IllegalArgumentException} naming the first two buffers that collide. */
  void requireDisjoint(IntToLongFunction offsets) {
    int[] byEnd = orderOf(uppers);
    int ended = 0;
    // The live uses are disjoint, so only the last that starts below a new one's end can hit it.
    TreeMap<Long, Integer> liveByAddress = new TreeMap<>();
    for (int use : orderOf(lowers)) {
      for (; uppers[byEnd[ended]] <= lowers[use]; ended++) {
        liveByAddress.remove(offsets.applyAsLong(buffers[byEnd[ended]]) + froms[byEnd[ended]]);
      }
      long offset = offsets.applyAsLong(buffers[use]);
      Map.Entry<Long, Integer> below = liveByAddress.lowerEntry(offset + tos[use]);
      if (below != null) {
        int other = below.getValue();
        if (offsets.applyAsLong(buffers[other]) + tos[other] > offset + froms[use]) {
          throw new IllegalArgumentException(
              describe(other, offsets)
                  + " and "
                  + describe(use, offsets)
                  + " overlap at time "
                  + lowers[use]);
        }
      }
      liveByAddress.put(offset + froms[use], use);
    }
  }

  private String describe(int use, IntToLongFunction offsets) {
    int buffer = buffers[use];
    long offset = offsets.applyAsLong(buffer);
    return "buffer '%s' (%s bytes at offset %s)"
        .formatted(problem.name(buffer), problem.size(buffer), offset);
  }

  /** Sorts indices by time without boxing: a time's rank and an index fit in one long. */
  private static int[] orderOf(long[] times) {
    long[] sorted = times.clone();
    Arrays.sort(sorted);
    long[] keys = new long[times.length];
    Arrays.setAll(keys, i -> (long) Arrays.binarySearch(sorted, times[i]) << Integer.SIZE | i);
    Arrays.sort(keys);
    int[] order = new int[times.length];
    Arrays.setAll(order, i -> (int) keys[i]);
    return order;
  }
}
