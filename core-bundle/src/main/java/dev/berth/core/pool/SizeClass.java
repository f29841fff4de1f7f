package dev.berth.core.pool;

/**
 * The sizes that cached blocks come in: steps of 64 bytes up to 512, then four to each doubling, so
 * rounding adds at most a quarter.
 */
final class SizeClass {

  static final int LARGEST_SIZE = 32 << 10;
  static final int COUNT = of(LARGEST_SIZE) + 1;

  private SizeClass() {}

  /** Returns the class of a size from 1 to {@link #LARGEST_SIZE}. */
  static int of(long size) {
    int units = (int) (size - 1) >> 6;
    int doublings = 29 - Integer.numberOfLeadingZeros(units | 4);
    return (doublings << 2) + (units >> doublings);
  }

  /** Returns the largest size of a class. */
  static int size(int sizeClass) {
    int doublings = Math.max(0, (sizeClass >> 2) - 1);
    return (sizeClass - (doublings << 2) + 1) << (doublings + 6);
  }
}
