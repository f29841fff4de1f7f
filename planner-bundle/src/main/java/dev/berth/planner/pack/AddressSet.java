package dev.berth.planner.pack;

import java.util.Arrays;

/** A set of addresses, as sorted ranges. Ranges that touch are merged, so a packed set is short. */
final class AddressSet {
  /** Bottom and top of each range in turn. */
  private long[] edges = new long[2];

  private int ranges;

  int ranges() {
    return ranges;
  }

  long bottom(int range) {
    return edges[2 * range];
  }

  long top(int range) {
    return edges[2 * range + 1];
  }

  /** Returns the first range from {@code range} on that ends above an address, or their number. */
  int firstEndingAbove(long address, int range) {
    // The answer is usually near, so gallop before halving.
    int low = range;
    int high = range;
    for (int stride = 1; high < ranges && top(high) <= address; stride *= 2) {
      low = high + 1;
      high += stride;
    }
    high = Math.min(high, ranges);
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (top(middle) <= address) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Adds [bottom, top). */
  void add(long bottom, long top) {
    int first = firstEndingAbove(bottom - 1, 0);
    int end = first;
    for (; end < ranges && bottom(end) <= top; end++) {
      bottom = Math.min(bottom, bottom(end));
      top = Math.max(top, top(end));
    }
    int merged = ranges + 1 - (end - first);
    if (2 * merged > edges.length) {
      edges = Arrays.copyOf(edges, 2 * edges.length);
    }
    if (merged != ranges) {
      System.arraycopy(edges, 2 * end, edges, 2 * first + 2, 2 * (ranges - end));
    }
    edges[2 * first] = bottom;
    edges[2 * first + 1] = top;
    ranges = merged;
  }
}
