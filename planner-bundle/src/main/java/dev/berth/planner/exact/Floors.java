package dev.berth.planner.exact;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.util.Arrays;

/**
 * For each section, its <em>floor</em>: the lowest address that an unplaced piece can still take.
 * All that is unplaced must fit between there and the roof, and what is left over is the section's
 * <em>slack</em>. Negative slack is how nearly every dead end shows.
 */
final class Floors {
  /** The floor of a section in which everything is placed. */
  static final long DONE = Positions.PLACED;

  private final Instance instance;
  private final Overlaps overlaps;
  private final Positions positions;
  private final Trail trail;
  private final Budget budget;
  private final long roof;
  private final long[] floors;
  private final long[] slacks;

  /** A piece last seen on each floor. While it is still there, the section needs no new look. */
  private final int[] witnesses;

  Floors(Overlaps overlaps, Positions positions, Trail trail, Budget budget) {
    this.instance = overlaps.instance;
    this.overlaps = overlaps;
    this.positions = positions;
    this.trail = trail;
    this.budget = budget;
    roof = positions.roof();
    floors = new long[instance.sections()];
    Arrays.fill(floors, -1);
    slacks = new long[instance.sections()];
    witnesses = new int[instance.sections()];
  }

  long floor(int section) {
    return floors[section];
  }

  long slack(int section) {
    return slacks[section];
  }

  long roof() {
    return roof;
  }

  /** Catches up with the positions, blames each section that overflows, and says if none does. */
  boolean update(Scope scope, Blame blame) {
    boolean fits = true;
    budget.spend(2L * (scope.end() - scope.start()));
    for (int section = scope.start(); section < scope.end(); section++) {
      if (floors[section] != DONE && positions.bottom(witnesses[section]) != floors[section]) {
        measure(section);
        if (slacks[section] < 0) {
          blame.add(section);
          fits = false;
        }
      }
    }
    return fits;
  }

  private void measure(int section) {
    int[] pieces = overlaps.inSection[section];
    budget.spend(3L * pieces.length);
    long floor = DONE;
    long needed = 0;
    for (int piece : pieces) {
      long bottom = positions.bottom(piece);
      if (bottom != Positions.PLACED) {
        needed += instance.to(piece) - instance.from(piece);
        if (bottom < floor) {
          floor = bottom;
          witnesses[section] = piece;
        }
      }
    }
    trail.set(floors, section, floor);
    trail.set(slacks, section, floor == DONE ? 0 : roomAbove(floor, section) - needed);
  }

  private long roomAbove(long floor, int section) {
    long room = roof - floor;
    for (int piece : overlaps.obstacles[witnesses[section]]) {
      if (positions.bottom(piece) == Positions.PLACED
          && instance.start(piece) <= section
          && section < instance.end(piece)) {
        long offset = positions.offset(instance.owner(piece));
        long bottom = Math.max(floor, offset + instance.from(piece));
        room -= Math.max(0, Math.min(roof, offset + instance.to(piece)) - bottom);
      }
    }
    budget.spend(2L * overlaps.obstacles[witnesses[section]].length);
    return room;
  }
}
