package dev.berth.planner.search;

import dev.berth.planner.model.Draft;
import dev.berth.planner.model.Instance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A stretch of time cut out of a layout, as a small instance of its own. The buffers that live
 * wholly inside are lifted out, and those that reach in from outside stay as fixed obstacles.
 */
final class Window {
  private record Obstacle(int start, int end, long bottom, long top) {}

  private final Instance whole;
  private final List<Integer> lifted = new ArrayList<>();
  private final List<Obstacle> obstacles = new ArrayList<>();
  private int liftedPieces;

  Window(Instance whole, long[] offsets, int start, int end) {
    this.whole = whole;
    List<Obstacle> reachingIn = new ArrayList<>();
    for (int buffer = 0; buffer < whole.buffers() && whole.birth(buffer) < end; buffer++) {
      if (whole.death(buffer) <= start) {
        continue;
      }
      if (start <= whole.birth(buffer) && whole.death(buffer) <= end && !whole.isFixed(buffer)) {
        lifted.add(buffer);
        liftedPieces += whole.endPiece(buffer) - whole.firstPiece(buffer);
        continue;
      }
      for (int piece = whole.firstPiece(buffer); piece < whole.endPiece(buffer); piece++) {
        int first = Math.max(start, whole.start(piece));
        int last = Math.min(end, whole.end(piece));
        if (first < last) {
          long offset = offsets[buffer];
          reachingIn.add(
              new Obstacle(first, last, offset + whole.from(piece), offset + whole.to(piece)));
        }
      }
    }
    reachingIn.sort(Comparator.comparingLong(Obstacle::bottom));
    reachingIn.forEach(this::addMerging);
  }

  /** Thousands of long-lived buffers may pass through, but mostly in a few solid stacks. */
  private void addMerging(Obstacle next) {
    Obstacle last = obstacles.isEmpty() ? null : obstacles.getLast();
    if (last != null
        && last.top == next.bottom
        && last.start == next.start
        && last.end == next.end) {
      obstacles.set(
          obstacles.size() - 1, new Obstacle(last.start, last.end, last.bottom, next.top));
    } else {
      obstacles.add(next);
    }
  }

  int pieces() {
    return liftedPieces + obstacles.size();
  }

  /** Returns whether nothing reaches in, so that what cannot fit here cannot fit at all. */
  boolean isIsolated() {
    return obstacles.isEmpty();
  }

  Instance toInstance() {
    long unit = whole.unit();
    Draft draft = new Draft(lifted.size() + obstacles.size(), pieces());
    for (int buffer : lifted) {
      draft.addBuffer(whole.size(buffer), whole.alignment(buffer) * unit, Draft.MOVABLE);
      for (int p = whole.firstPiece(buffer); p < whole.endPiece(buffer); p++) {
        draft.addPiece(whole.start(p), whole.end(p), whole.from(p) * unit, whole.to(p) * unit);
      }
    }
    for (Obstacle obstacle : obstacles) {
      long size = (obstacle.top - obstacle.bottom) * unit;
      draft.addBuffer(size, 1, obstacle.bottom * unit);
      draft.addPiece(obstacle.start, obstacle.end, 0, size);
    }
    return new Instance(draft);
  }

  /** Writes the lifted buffers' new offsets, given in bytes, into the layout they were cut from. */
  void putBack(long[] bytes, long[] offsets) {
    for (int i = 0; i < lifted.size(); i++) {
      offsets[lifted.get(i)] = bytes[i] / whole.unit();
    }
  }
}
