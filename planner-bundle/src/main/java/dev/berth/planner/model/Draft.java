package dev.berth.planner.model;

import dev.berth.plan.Problem;
import dev.berth.plan.Span;
import java.util.Arrays;

/** Collects buffers and their pieces, in bytes and any unit of time, for an {@link Instance}. */
public final class Draft {
  /** The fixed offset of a buffer that has none. */
  public static final long MOVABLE = -1;

  int buffers;
  final long[] sizes;
  final long[] alignments;
  final long[] fixedOffsets;
  final int[] firstPieces;

  int pieces;
  final long[] lowers;
  final long[] uppers;
  final long[] froms;
  final long[] tos;

  /** Makes room for exactly this many buffers and pieces. */
  public Draft(int buffers, int pieces) {
    sizes = new long[buffers];
    alignments = new long[buffers];
    fixedOffsets = new long[buffers];
    firstPieces = new int[buffers + 1];
    lowers = new long[pieces];
    uppers = new long[pieces];
    froms = new long[pieces];
    tos = new long[pieces];
  }

  static Draft of(Problem problem) {
    int pieces = 0;
    for (int buffer = 0; buffer < problem.count(); buffer++) {
      pieces += problem.uses(buffer).size();
    }
    Draft draft = new Draft(problem.count(), pieces);
    for (int buffer = 0; buffer < problem.count(); buffer++) {
      long fixedOffset = problem.fixedOffset(buffer).orElse(MOVABLE);
      draft.addBuffer(problem.size(buffer), problem.alignment(buffer), fixedOffset);
      for (Span use : problem.uses(buffer)) {
        draft.addPiece(use.lower(), use.upper(), use.from(), use.to());
      }
    }
    return draft;
  }

  /** Adds a buffer that so far uses none of its bytes. */
  public void addBuffer(long size, long alignment, long fixedOffset) {
    sizes[buffers] = size;
    alignments[buffers] = alignment;
    fixedOffsets[buffers] = fixedOffset;
    firstPieces[++buffers] = pieces;
  }

  /** Says that the last buffer uses its bytes [from, to) during [lower, upper). */
  public void addPiece(long lower, long upper, long from, long to) {
    lowers[pieces] = lower;
    uppers[pieces] = upper;
    froms[pieces] = from;
    tos[pieces] = to;
    firstPieces[buffers] = ++pieces;
  }

  /** Returns the buffers that have pieces; the others can collide with nothing. */
  int[] buffersInUse() {
    return Arrays.stream(Order.identity(buffers))
        .filter(buffer -> firstPieces[buffer] < firstPieces[buffer + 1])
        .toArray();
  }

  /** Returns the largest unit such that some smallest layout has only multiples as offsets. */
  long unit() {
    // Every piece begins at a multiple of the grain, so it may as well end at one too.
    long grain = 0;
    long unit = 0;
    for (long from : froms) {
      unit = gcd(unit, from);
    }
    for (int buffer = 0; buffer < buffers; buffer++) {
      if (fixedOffsets[buffer] == MOVABLE) {
        grain = gcd(grain, alignments[buffer]);
      } else {
        unit = gcd(unit, fixedOffsets[buffer]);
      }
    }
    grain = Math.max(1, gcd(grain, unit));
    for (long to : tos) {
      unit = gcd(unit, Math.ceilDiv(to, grain) * grain);
    }
    return compatibleWithAlignments(Math.max(1, unit));
  }

  /** Shrinks a unit until each alignment either divides it or is a multiple of it. */
  private long compatibleWithAlignments(long unit) {
    for (int buffer = 0; buffer < buffers; buffer++) {
      long alignment = alignments[buffer];
      if (fixedOffsets[buffer] == MOVABLE && unit % alignment != 0 && alignment % unit != 0) {
        return compatibleWithAlignments(gcd(unit, alignment));
      }
    }
    return unit;
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }
}
