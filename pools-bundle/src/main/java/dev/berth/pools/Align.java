package dev.berth.pools;

/** Rounds to multiples of a power of two. */
final class Align {
  private Align() {}

  static long up(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }

  static long down(long value, long alignment) {
    return value & -alignment;
  }
}
