package dev.berth.core.buffer;

/**
 * The layout of an allocation's state. From the lowest bit: the count (24 bits), the pins (19), two
 * flags, and the epoch (19).
 *
 * <p>A cached allocation serves many buffers in turn, and each handle knows the epoch that it was
 * issued in. An epoch never repeats: the allocation is discarded after the last. With fewer epochs,
 * replacements would scatter over the Java heap, which costs a tenth of the speed. With more, a
 * handle could not keep its epoch and a size of 2<sup>44</sup> in one word.
 */
final class StateWord {
  static final long COUNT = (1L << 24) - 1;
  static final long ONE_PIN = 1L << 24;
  static final long PINS = ((1L << 19) - 1) * ONE_PIN;

  /** A mover has the bytes to itself. */
  static final long MOVING = 1L << 43;

  /** A mover found it pinned. Whoever pins it next moves it first, so that it cannot starve. */
  static final long WANTED = 1L << 44;

  static final long ONE_EPOCH = 1L << 45;
  private static final long EPOCH = -ONE_EPOCH;
  static final long LAST_EPOCH = EPOCH;

  private StateWord() {}

  static int count(long state) {
    return (int) (state & COUNT);
  }

  static int pins(long state) {
    return (int) ((state & PINS) / ONE_PIN);
  }

  /** Returns the epoch's bits where they lie, which is the state of a vacant allocation. */
  static long epoch(long state) {
    return state & EPOCH;
  }

  /** Returns whether a handle of that epoch may be used. */
  static boolean isLive(long state, long epoch) {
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
