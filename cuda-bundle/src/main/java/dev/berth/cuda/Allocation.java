package dev.berth.cuda;

import dev.berth.spi.Region;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The aligned part of one allocation of the driver.
 *
 * @param base what the driver returned
 * @param taken what the driver was asked for
 */
record Allocation(long address, long size, long base, long taken) implements Region {
  /** What {@code cuMemAlloc} guarantees, and so what kernels and libraries count on. */
  static final long ALIGNMENT = 256;

  /** Frees what an allocating function returned. */
  interface Free {
    void free(long base, long taken);
  }

  /**
   * Allocates with a function that takes no alignment, and returns 0 when it has no room. Large
   * allocations tend to be well aligned as they come, so slack is added only on a second try.
   */
  static @Nullable Allocation aligned(
      long size, long alignment, LongUnaryOperator allocate, Free free) {
    long base = allocate.applyAsLong(size);
    if (base % alignment == 0) {
      return base == 0 ? null : new Allocation(base, size, base, size);
    }
    free.free(base, size);
    long taken = size + alignment;
    base = allocate.applyAsLong(taken);
    return base == 0
        ? null
        : new Allocation((base + alignment - 1) & -alignment, size, base, taken);
  }
}
