package dev.berth.core.buffer;

/**
 * The layout of an allocation's state. From the lowest bit: the count (26 bits), the pins (20), two
 * flags, and the epoch (16).
 *
 * <p>A cached allocation serves many buffers in turn, and each handle knows the epoch that it was
 * issued in. An epoch never repeats: the allocation is discarded after the last. With fewer epochs,
 * replacements would scatter over the Java heap, which costs a tenth of the speed.
 */
final class StateWord {
  static final long COUNT = (1L << 26) - 1;
  static final long ONE_PIN = 1L << 26;
  static final long PINS = ((1L << 20) - 1) * ONE_PIN;

  /** A mover has the bytes to itself. */
  static final long MOVING = 1L << 46;

  /** A mover found it pinned. Whoever pins it next moves it first, so that it cannot starve. */
  static final long WANTED = 1L << 47;

  private static final int EPOCH_BITS = 16;
  static final int LAST_EPOCH = (1 << EPOCH_BITS) - 1;
  private static final int EPOCH_SHIFT = Long.SIZE - EPOCH_BITS;

  private StateWord() {}

  static long newborn(int epoch) {
    return (long) epoch << EPOCH_SHIFT | 1;
  }

  static int count(long state) {
    return (int) (state & COUNT);
  }

  static int pins(long state) {
    return (int) ((state & PINS) / ONE_PIN);
  }

  static int epoch(long state) {
    return (int) (state >>> EPOCH_SHIFT);
  }

  /** Returns whether a handle of that epoch may be used. */
  static boolean isLive(long state, int epoch) {
    return epoch(state) == epoch && count(state) != 0;
  }

  /** Returns whether the application has left, so that at most a mover remains. */
  static boolean isAbandoned(long state) {
    return (state & (COUNT | PINS)) == 0;
  }

  /** Returns whether everyone has left. Whoever makes this true frees the memory. */
  static boolean isVacant(long state) {
    return (state & (COUNT | PINS | MOVING)) == 0;
  }
}
