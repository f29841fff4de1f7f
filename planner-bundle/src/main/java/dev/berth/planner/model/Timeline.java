package dev.berth.planner.model;

import java.util.Arrays;

/**
 * Lifetimes counted in sections: the fewest steps of time that keep exactly the same overlaps. A
 * section ends only where an end follows a start, so each is a largest set of overlapping pieces.
 */
final class Timeline {
  final int[] starts;
  final int[] ends;
  final int sections;

  private Timeline(int[] starts, int[] ends, int sections) {
    this.starts = starts;
    this.ends = ends;
    this.sections = sections;
  }

  static Timeline of(long[] lowers, long[] uppers) {
    int[] pieces = Order.identity(lowers.length);
    int[] byLower = Order.ascending(pieces, piece -> lowers[piece]);
    int[] starts = new int[pieces.length];
    int[] ends = new int[pieces.length];
    int sections = 0;
    int started = 0;
    for (int piece : Order.ascending(pieces, piece -> uppers[piece])) {
      int before = started;
      while (started < pieces.length && lowers[byLower[started]] < uppers[piece]) {
        starts[byLower[started++]] = sections;
      }
      sections += started > before ? 1 : 0;
      ends[piece] = sections;
    }
    return new Timeline(starts, ends, sections);
  }

  /** Returns this timeline or its mirror image: the same one, whichever of the two this is. */
  Timeline inCanonicalDirection(long[] heights) {
    long forwards = 0;
    long backwards = 0;
    for (int piece = 0; piece < starts.length; piece++) {
      forwards += hash(starts[piece], ends[piece], heights[piece]);
      backwards += hash(sections - ends[piece], sections - starts[piece], heights[piece]);
    }
    return forwards <= backwards ? this : new Timeline(mirror(ends), mirror(starts), sections);
  }

  private int[] mirror(int[] times) {
    int[] mirrored = new int[times.length];
    Arrays.setAll(mirrored, piece -> sections - times[piece]);
    return mirrored;
  }

  private static long hash(int start, int end, long height) {
    long hash = ((long) start << Integer.SIZE | end) * 0x9E3779B97F4A7C15L + height;
    return (hash ^ hash >>> Integer.SIZE) * 0x9E3779B97F4A7C15L;
  }
}
