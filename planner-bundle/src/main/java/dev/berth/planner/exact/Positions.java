package dev.berth.planner.exact;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.util.Arrays;

/**
 * Where the placed buffers are, and the lowest offset that each of the others can still take.
 *
 * <p>If any layout fits, so does one in which no buffer can move down, and only those are looked
 * for. That is what gives force to <em>postponing</em> a buffer, which rules out its lowest offset:
 * it must then come to rest on something else, and something must spoil the hole that it left.
 */
final class Positions {
  /** The bottom of a placed piece: above all others, so that searches for the lowest skip it. */
  static final long PLACED = Long.MAX_VALUE;

  private static final long NO_HOLE = -1;

  /** Postponed buffers can lift each other in tiny steps for ever; to stop early is safe. */
  private static final int MAX_LIFTING_PASSES = 3;

  private final Instance instance;
  private final Overlaps overlaps;
  private final Trail trail;
  private final Budget budget;
  private final long[] ceilings;

  /** For each buffer, its offset if placed, and otherwise the lowest that it can take. */
  private final long[] offsets;

  /** For each piece, {@link #PLACED} or the lowest address that it can take. */
  private final long[] bottoms;

  /** For each buffer, the offset it was postponed from, until a neighbour is placed. */
  private final long[] holes;

  Positions(Overlaps overlaps, long capacity, Trail trail, Budget budget) {
    this.instance = overlaps.instance;
    this.overlaps = overlaps;
    this.trail = trail;
    this.budget = budget;
    ceilings = new long[instance.buffers()];
    Arrays.setAll(ceilings, buffer -> instance.ceiling(buffer, capacity));
    offsets = new long[instance.buffers()];
    Arrays.setAll(offsets, buffer -> instance.isFixed(buffer) ? instance.fixedOffset(buffer) : 0);
    bottoms = new long[instance.pieces()];
    Arrays.setAll(bottoms, p -> instance.isFixed(instance.owner(p)) ? PLACED : instance.from(p));
    holes = new long[instance.buffers()];
    Arrays.fill(holes, NO_HOLE);
    for (int buffer = 0; buffer < offsets.length; buffer++) {
      if (!isPlaced(buffer)) {
        raise(buffer, 0);
      }
    }
  }

  boolean isPlaced(int buffer) {
    return bottoms[instance.firstPiece(buffer)] == PLACED;
  }

  long bottom(int piece) {
    return bottoms[piece];
  }

  long offset(int buffer) {
    return offsets[buffer];
  }

  long[] offsets() {
    return offsets.clone();
  }

  /** Returns the address that no piece of an unplaced buffer can reach beyond. */
  long roof() {
    long roof = 0;
    for (int piece = 0; piece < bottoms.length; piece++) {
      if (bottoms[piece] != PLACED) {
        roof = Math.max(roof, ceilings[instance.owner(piece)] + instance.to(piece));
      }
    }
    return roof;
  }

  /** Returns a hash of all that the search of a scope depends on. */
  long fingerprint(Scope scope) {
    long hash = DeadEnds.mix(1, scope.firstBuffer());
    for (int buffer = scope.firstBuffer(); buffer < scope.endBuffer(); buffer++) {
      if (!isPlaced(buffer)) {
        hash = DeadEnds.mix(DeadEnds.mix(hash, buffer), offsets[buffer]);
        hash = holes[buffer] == NO_HOLE ? hash : DeadEnds.mix(hash, ~holes[buffer]);
      }
    }
    for (int buffer : overlaps.gapped) {
      hash = DeadEnds.mix(hash, isPlaced(buffer) ? offsets[buffer] : -1);
    }
    budget.spend(3L * (scope.endBuffer() - scope.firstBuffer() + overlaps.gapped.length));
    return hash;
  }

  /**
   * Returns a buffer to decide before this one, or the same. One with gaps may be in a valley at
   * one time and high above an unplaced buffer at another. If it were postponed then, nothing would
   * say how far it must rise, and it would creep up a unit at a time.
   */
  int lowestUnder(int buffer) {
    int lowest = buffer;
    // With windows, buffers can each lie under the next in a ring, so the walk needs a limit.
    for (int step = 0; step <= 2 * overlaps.gapped.length + 2; step++) {
      int next = neighbourUnder(lowest);
      if (next == lowest) {
        return lowest;
      }
      lowest = next;
    }
    return buffer;
  }

  private int neighbourUnder(int buffer) {
    boolean plain = instance.isPlain(buffer);
    int under = buffer;
    long deepest = 0;
    for (int piece = instance.firstPiece(buffer); piece < instance.endPiece(buffer); piece++) {
      budget.spend(2L * overlaps.neighbours[piece].length);
      for (int other : overlaps.neighbours[piece]) {
        long depth = bottoms[piece] - bottoms[other];
        if (depth > deepest && (plain || top(other) <= bottoms[piece])) {
          deepest = depth;
          under = instance.owner(other);
        }
      }
    }
    return under;
  }

  /** Places a buffer at its lowest offset, and moves the unplaced ones out of its way. */
  void place(int buffer) {
    for (int piece = instance.firstPiece(buffer); piece < instance.endPiece(buffer); piece++) {
      trail.set(bottoms, piece, PLACED);
    }
    for (int piece = instance.firstPiece(buffer); piece < instance.endPiece(buffer); piece++) {
      budget.spend(4L * overlaps.neighbours[piece].length);
      for (int other : overlaps.neighbours[piece]) {
        if (bottoms[other] != PLACED) {
          int owner = instance.owner(other);
          trail.set(holes, owner, NO_HOLE);
          if (collides(other, offsets[owner], piece)) {
            raise(owner, top(piece) - instance.from(other));
          }
        }
      }
    }
  }

  /** Rules out a buffer's lowest offset, also for its twins, which could only fare the same. */
  void postpone(int buffer) {
    long offset = offsets[buffer];
    int twin = buffer;
    while (twin > 0 && areTwins(buffer, twin - 1)) {
      twin--;
    }
    for (; twin < offsets.length && areTwins(buffer, twin); twin++) {
      if (!isPlaced(twin) && offsets[twin] == offset) {
        if (holes[twin] == NO_HOLE) {
          trail.set(holes, twin, offset);
        }
        raise(twin, offset + 1);
      }
    }
  }

  /**
   * Lifts each postponed buffer to the lowest top that it could rest on.
   *
   * @return a buffer that can no longer be placed, or -1
   */
  int liftPostponed(Scope scope) {
    boolean lifted = true;
    for (int pass = 0; lifted && pass < MAX_LIFTING_PASSES; pass++) {
      lifted = false;
      budget.spend(scope.endBuffer() - scope.firstBuffer());
      for (int buffer = scope.firstBuffer(); buffer < scope.endBuffer(); buffer++) {
        if (holes[buffer] != NO_HOLE && !isPlaced(buffer)) {
          long support = lowestSupport(buffer);
          if (support == PLACED) {
            return buffer;
          }
          if (support > offsets[buffer]) {
            raise(buffer, support);
            lifted = true;
          }
        }
        if (offsets[buffer] > ceilings[buffer] && !isPlaced(buffer)) {
          return buffer;
        }
      }
    }
    return -1;
  }

  /** Returns {@link #PLACED} if nothing can spoil the hole: the buffer could always move back. */
  private long lowestSupport(int buffer) {
    long support = PLACED;
    boolean spoilable = false;
    for (int piece = instance.firstPiece(buffer); piece < instance.endPiece(buffer); piece++) {
      budget.spend(2L * overlaps.neighbours[piece].length);
      for (int other : overlaps.neighbours[piece]) {
        if (bottoms[other] != PLACED) {
          support = Math.min(support, top(other) - instance.from(piece));
          spoilable |= bottoms[other] < holes[buffer] + instance.to(piece);
        }
      }
      for (int other : overlaps.obstacles[piece]) {
        long resting = instance.alignUp(buffer, top(other) - instance.from(piece));
        if (resting >= offsets[buffer]) {
          support = Math.min(support, resting);
        }
      }
    }
    return spoilable ? support : PLACED;
  }

  /** Moves an unplaced buffer to the first offset from {@code lowest} up where it hits nothing. */
  private void raise(int buffer, long lowest) {
    long offset = instance.alignUp(buffer, lowest);
    for (long tried = -1; tried != offset; ) {
      tried = offset;
      for (int piece = instance.firstPiece(buffer); piece < instance.endPiece(buffer); piece++) {
        budget.spend(8 + 2L * overlaps.obstacles[piece].length);
        for (int other : overlaps.obstacles[piece]) {
          if (bottoms[other] == PLACED && collides(piece, offset, other)) {
            offset = instance.alignUp(buffer, top(other) - instance.from(piece));
          }
        }
      }
    }
    trail.set(offsets, buffer, offset);
    for (int piece = instance.firstPiece(buffer); piece < instance.endPiece(buffer); piece++) {
      trail.set(bottoms, piece, offset + instance.from(piece));
    }
  }

  /** Returns whether a piece, with its buffer at {@code offset}, would hit a placed one. */
  private boolean collides(int piece, long offset, int placed) {
    return offset + instance.from(piece) < top(placed)
        && offsets[instance.owner(placed)] + instance.from(placed) < offset + instance.to(piece);
  }

  private long top(int piece) {
    return offsets[instance.owner(piece)] + instance.to(piece);
  }

  /** Buffers are sorted, so twins are numbered in a row. */
  private boolean areTwins(int a, int b) {
    return a == b
        || (instance.birth(a) == instance.birth(b)
            && instance.death(a) == instance.death(b)
            && instance.size(a) == instance.size(b)
            && instance.alignment(a) == instance.alignment(b)
            && instance.isPlain(a)
            && instance.isPlain(b));
  }
}
