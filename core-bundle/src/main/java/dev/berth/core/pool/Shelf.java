package dev.berth.core.pool;

import static java.util.Objects.requireNonNull;

import dev.berth.core.account.Lane;
import dev.berth.core.buffer.Allocation;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One lane's cached allocations: a bounded stack for each size class, under 8 MiB in all. Guarded
 * by that lane.
 *
 * <p>The stacks share one array, a row each. A stack is full at its row's end and starts above a
 * slot that stays null, so neither a push nor a pop has to look up a bound.
 */
final class Shelf {
  private static final int ROW = 64;
  private static final int MOST_BYTES_PER_CLASS = 512 << 10;

  /** Unused ints at both ends of {@link #tops}, so that no other thread's data shares its lines. */
  private static final int PAD = 16;

  final Lane lane;

  /** A popped slot keeps its reference, which is harmless: the shelf goes with its heap. */
  private @Nullable Allocation[] rows = new Allocation[SizeClass.COUNT * ROW];

  /** The index in {@link #rows} of each stack's top. */
  private final int[] tops = new int[PAD + SizeClass.COUNT + PAD];

  Shelf(Lane lane) {
    this.lane = lane;
    for (int sizeClass = 0; sizeClass < SizeClass.COUNT; sizeClass++) {
      tops[PAD + sizeClass] = floor(sizeClass);
    }
  }

  /** Returns false if the stack is full. */
  boolean push(int sizeClass, Allocation allocation) {
    int next = tops[PAD + sizeClass] + 1;
    if ((next & (ROW - 1)) == 0) {
      return false;
    }
    tops[PAD + sizeClass] = next;
    rows[next] = allocation;
    return true;
  }

  boolean isEmpty(int sizeClass) {
    return rows[tops[PAD + sizeClass]] == null;
  }

  Allocation pop(int sizeClass) {
    return requireNonNull(rows[tops[PAD + sizeClass]--]);
  }

  /**
   * Moves the stacks to a new array. G1 follows each store into an old object with a memory fence,
   * which each push would pay in a process that has run for a while.
   */
  void rejuvenate() {
    rows = rows.clone();
  }

  /** Moves blocks to another shelf until the two stacks are level. */
  void shareWith(Shelf other, int sizeClass) {
    while (height(sizeClass) > other.height(sizeClass)) {
      other.push(sizeClass, pop(sizeClass));
    }
  }

  void emptyInto(List<Allocation> target) {
    for (int sizeClass = 0; sizeClass < SizeClass.COUNT; sizeClass++) {
      while (!isEmpty(sizeClass)) {
        target.add(pop(sizeClass));
      }
    }
  }

  boolean isWellStocked(int sizeClass) {
    return 4 * height(sizeClass) > 3 * depth(sizeClass);
  }

  long bytes() {
    return IntStream.range(0, SizeClass.COUNT).map(c -> height(c) * SizeClass.size(c)).sum();
  }

  private int height(int sizeClass) {
    return tops[PAD + sizeClass] - floor(sizeClass);
  }

  /** Returns the index of the null slot under a stack. */
  private static int floor(int sizeClass) {
    return (sizeClass + 1) * ROW - 1 - depth(sizeClass);
  }

  private static int depth(int sizeClass) {
    return Math.min(ROW - 1, MOST_BYTES_PER_CLASS / SizeClass.size(sizeClass));
  }
}
