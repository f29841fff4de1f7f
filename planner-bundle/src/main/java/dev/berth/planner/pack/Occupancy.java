package dev.berth.planner.pack;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The addresses taken so far in each section, and the lowest hole for a buffer.
 *
 * <p>It is a segment tree over the sections. A piece is recorded as <em>throughout</em> the few
 * nodes that tile its lifetime, and as <em>within</em> those and their ancestors. What a new piece
 * must avoid is then whatever is within its own tiles or throughout their ancestors: O(log n) sets
 * of merged ranges, however many buffers it overlaps.
 */
final class Occupancy {
  private final Instance instance;
  private final Budget budget;
  private final int leaves;
  private final @Nullable AddressSet[] throughout;
  private final @Nullable AddressSet[] within;
  private final List<Cursor> cursors = new ArrayList<>();

  Occupancy(Instance instance, Budget budget) {
    this.instance = instance;
    this.budget = budget;
    leaves = Integer.highestOneBit(Math.max(1, 2 * instance.sections() - 1));
    throughout = new AddressSet[2 * leaves];
    within = new AddressSet[2 * leaves];
  }

  void take(int buffer, long offset) {
    for (int piece = instance.firstPiece(buffer); piece < instance.endPiece(buffer); piece++) {
      record(piece, offset, 1, 0, leaves);
    }
  }

  /** Returns the lowest aligned offset from {@code lowest} up at which the buffer hits nothing. */
  long lowestHole(int buffer, long lowest) {
    cursors.clear();
    for (int piece = instance.firstPiece(buffer); piece < instance.endPiece(buffer); piece++) {
      collect(piece, 1, 0, leaves);
    }
    long offset = instance.alignUp(buffer, lowest);
    for (long tried = -1; tried != offset; ) {
      tried = offset;
      for (Cursor cursor : cursors) {
        while (offset > cursor.clearUpTo) {
          offset = instance.alignUp(buffer, cursor.advance(offset));
          budget.spend(8);
        }
      }
      budget.spend(cursors.size());
    }
    return offset;
  }

  private void record(int piece, long offset, int node, int start, int end) {
    if (instance.end(piece) <= start || end <= instance.start(piece)) {
      return;
    }
    budget.spend(30);
    add(within, node, piece, offset);
    if (instance.start(piece) > start || end > instance.end(piece)) {
      int middle = (start + end) >>> 1;
      record(piece, offset, 2 * node, start, middle);
      record(piece, offset, 2 * node + 1, middle, end);
    } else if (node < leaves) {
      add(throughout, node, piece, offset); // A leaf is nobody's ancestor.
    }
  }

  private void add(@Nullable AddressSet[] sets, int node, int piece, long offset) {
    AddressSet set = sets[node];
    if (set == null) {
      set = new AddressSet();
      sets[node] = set;
    }
    set.add(offset + instance.from(piece), offset + instance.to(piece));
  }

  private void collect(int piece, int node, int start, int end) {
    if (within[node] == null || instance.end(piece) <= start || end <= instance.start(piece)) {
      return;
    }
    boolean tile = instance.start(piece) <= start && end <= instance.end(piece);
    AddressSet set = tile ? within[node] : throughout[node];
    if (set != null) {
      cursors.add(new Cursor(set, instance.from(piece), instance.to(piece)));
    }
    if (!tile) {
      int middle = (start + end) >>> 1;
      collect(piece, 2 * node, start, middle);
      collect(piece, 2 * node + 1, middle, end);
    }
  }

  /** One piece on its way up through one set. */
  private static final class Cursor {
    private final AddressSet set;
    private final long from;
    private final long to;
    private int range;

    /** The highest offset at which the piece is still under the current range. */
    long clearUpTo = -1;

    Cursor(AddressSet set, long from, long to) {
      this.set = set;
      this.from = from;
      this.to = to;
    }

    /** Returns the offset if the piece is clear there, or else the one just above what it hits. */
    long advance(long offset) {
      range = set.firstEndingAbove(offset + from, range);
      clearUpTo = range < set.ranges() ? set.bottom(range) - to : Long.MAX_VALUE;
      return offset <= clearUpTo ? offset : set.top(range) - from;
    }
  }
}
