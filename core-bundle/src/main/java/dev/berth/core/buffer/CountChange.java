package dev.berth.core.buffer;

/** The ways to change a count that is above 0, with their checks. */
enum CountChange {
  RAISE,
  LOWER,
  SET;

  /** Returns the new count, or throws. */
  int apply(int count, int n) {
    int least = this == SET ? 0 : 1;
    if (n < least) {
      throw new IllegalArgumentException("n is " + n + ", but must be " + least + " or more");
    }
    long next = this == SET ? n : this == RAISE ? (long) count + n : count - n;
    if (next < 0) {
      throw new IllegalStateException("Cannot release " + n + " from a count of " + count);
    }
    if (next > StateWord.COUNT) {
      throw new IllegalStateException(
          "A count cannot rise to " + next + "; the most is " + StateWord.COUNT);
    }
    return (int) next;
  }
}
