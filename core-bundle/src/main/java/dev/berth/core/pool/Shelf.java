package dev.berth.core.pool;

import dev.berth.core.account.Lane;
import dev.berth.core.buffer.Allocation;
import java.util.List;

/** One lane's cached allocations: a bounded stack for each size class. Guarded by that lane. */
final class Shelf {
  static final int DEPTH = 64;
  private static final int MOST_BYTES = 4 << 20;

  /**
   * Unused ints at both ends of {@link #counts}, so that no other thread's data shares its lines.
   */
  private static final int PAD = 16;

  private static final int BYTES = PAD + SizeClass.COUNT;

  final Lane lane;
  private final Allocation[] stacks = new Allocation[SizeClass.COUNT * DEPTH];

  /** The height of each stack, then the bytes of all. */
  private final int[] counts = new int[BYTES + 1 + PAD];

  Shelf(Lane lane) {
    this.lane = lane;
  }

  int height(int sizeClass) {
    return counts[PAD + sizeClass];
  }

  int bytes() {
    return counts[BYTES];
  }

  boolean hasRoomFor(int sizeClass) {
    return height(sizeClass) < DEPTH && bytes() + SizeClass.size(sizeClass) <= MOST_BYTES;
  }

  void push(int sizeClass, Allocation allocation) {
    int height = height(sizeClass);
    counts[BYTES] += SizeClass.size(sizeClass);
    counts[PAD + sizeClass] = height + 1;
    stacks[sizeClass * DEPTH + height] = allocation;
  }

  /** The slot keeps its reference, which is harmless: the shelf goes with its heap. */
  Allocation pop(int sizeClass) {
    int height = height(sizeClass) - 1;
    Allocation top = stacks[sizeClass * DEPTH + height];
    counts[BYTES] -= SizeClass.size(sizeClass);
    counts[PAD + sizeClass] = height;
    return top;
  }

  void emptyInto(List<Allocation> target) {
    for (int sizeClass = 0; bytes() > 0; sizeClass++) {
      while (height(sizeClass) > 0) {
        target.add(pop(sizeClass));
      }
    }
  }
}
