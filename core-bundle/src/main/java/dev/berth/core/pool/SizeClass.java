package dev.berth.core.pool;

import java.util.Arrays;

/**
 * The sizes that cached blocks come in: steps of 64 bytes up to 512, then four to each doubling, so
 * rounding adds at most a quarter.
 */
final class SizeClass {

  static final int LARGEST_SIZE = 32 << 10;
  static final int COUNT = 32;

  private static final int STEP_SHIFT = 6;

  /** The class of each step of 64 bytes. A look-up is quicker than the arithmetic. */
  private static final byte[] CLASSES = new byte[LARGEST_SIZE >> STEP_SHIFT];

  static {
    for (int sizeClass = COUNT - 1; sizeClass >= 0; sizeClass--) {
      Arrays.fill(CLASSES, 0, size(sizeClass) >> STEP_SHIFT, (byte) sizeClass);
    }
  }

  private SizeClass() {}

  /** Returns the class of a size from 1 to {@link #LARGEST_SIZE}. */
  static int of(long size) {
    return CLASSES[((int) (size - 1) >> STEP_SHIFT) & (CLASSES.length - 1)];
  }

  /** Returns the largest size of a class. */
  static int size(int sizeClass) {
    int doublings = Math.max(0, (sizeClass >> 2) - 1);
    return (sizeClass - (doublings << 2) + 1) << (doublings + STEP_SHIFT);
  }
}
