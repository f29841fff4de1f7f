package dev.berth.core.pool;

import dev.berth.core.account.Lane;
import dev.berth.core.buffer.Allocation;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One lane's cached allocations: a bounded stack for each size class, under 5 MiB in all. Guarded
 * by that lane.
 */
final class Shelf {
  private static final int MOST_BLOCKS = 64;
  private static final int MOST_BYTES_PER_CLASS = 256 << 10;
  private static final int[] DEPTHS =
      IntStream.range(0, SizeClass.COUNT)
          .map(sizeClass -> Math.min(MOST_BLOCKS, MOST_BYTES_PER_CLASS / SizeClass.size(sizeClass)))
          .toArray();

  /**
   * Unused ints at both ends of {@link #heights}, so that no other thread's data shares its lines.
   */
  private static final int PAD = 16;

  final Lane lane;
  private final Allocation[] stacks = new Allocation[SizeClass.COUNT * MOST_BLOCKS];
  private final int[] heights = new int[PAD + SizeClass.COUNT + PAD];

  Shelf(Lane lane) {
    this.lane = lane;
  }

  int height(int sizeClass) {
    return heights[PAD + sizeClass];
  }

  long bytes() {
    return IntStream.range(0, SizeClass.COUNT).map(c -> height(c) * SizeClass.size(c)).sum();
  }

  boolean isWellStocked(int sizeClass) {
    return 2 * height(sizeClass) > DEPTHS[sizeClass];
  }

  /** Returns false if the stack is full. */
  boolean push(int sizeClass, Allocation allocation) {
    int height = height(sizeClass);
    if (height == DEPTHS[sizeClass]) {
      return false;
    }
    heights[PAD + sizeClass] = height + 1;
    stacks[sizeClass * MOST_BLOCKS + height] = allocation;
    return true;
  }

  /** The slot keeps its reference, which is harmless: the shelf goes with its heap. */
  Allocation pop(int sizeClass) {
    int height = height(sizeClass) - 1;
    Allocation top = stacks[sizeClass * MOST_BLOCKS + height];
    heights[PAD + sizeClass] = height;
    return top;
  }

  void emptyInto(List<Allocation> target) {
    for (int sizeClass = 0; sizeClass < SizeClass.COUNT; sizeClass++) {
      while (height(sizeClass) > 0) {
        target.add(pop(sizeClass));
      }
    }
  }
}
