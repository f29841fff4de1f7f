package dev.berth.planner.exact;

import dev.berth.planner.model.Instance;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Which pieces of an instance meet in time. Immutable, so threads share it. Its size is quadratic,
 * as is the time of one descent of the search, so both are only for instances that {@link #suits}.
 */
public final class Overlaps {
  private static final int MAX_PIECES = 2500;

  final Instance instance;

  /** For each section, the pieces in it. */
  final int[][] inSection;

  /** For each piece, the pieces that share a section with it. */
  final int[][] neighbours;

  /**
   * For each piece, those neighbours that may be placed with room beneath them. A plain buffer is
   * never one: it is placed only when no neighbour is left that could go lower.
   */
  final int[][] obstacles;

  /** The buffers that are neither plain nor fixed. */
  final int[] gapped;

  /** Lists the overlaps of an instance. */
  public Overlaps(Instance instance) {
    this.instance = instance;
    int[] found = new int[instance.pieces()];
    inSection = new int[instance.sections()][];
    Arrays.setAll(inSection, section -> meeting(section, section + 1, -1, found));
    neighbours = new int[instance.pieces()][];
    Arrays.setAll(neighbours, p -> meeting(instance.start(p), instance.end(p), p, found));
    gapped =
        IntStream.range(0, instance.buffers())
            .filter(buffer -> !instance.isPlain(buffer) && !instance.isFixed(buffer))
            .toArray();
    obstacles = new int[instance.pieces()][0];
    if (!instance.isPlain()) {
      Arrays.setAll(obstacles, piece -> withoutPlain(neighbours[piece], found));
    }
  }

  /** Returns whether an instance of this many pieces is small enough to search whole. */
  public static boolean suits(int pieces) {
    return pieces <= MAX_PIECES;
  }

  private int[] meeting(int start, int end, int except, int[] found) {
    int count = 0;
    for (int p = 0; p < found.length && instance.birth(instance.owner(p)) < end; p++) {
      if (start < instance.end(p) && instance.start(p) < end && p != except) {
        found[count++] = p;
      }
    }
    return Arrays.copyOf(found, count);
  }

  private int[] withoutPlain(int[] pieces, int[] found) {
    int count = 0;
    for (int piece : pieces) {
      if (!instance.isPlain(instance.owner(piece))) {
        found[count++] = piece;
      }
    }
    return Arrays.copyOf(found, count);
  }
}
