package dev.berth.planner.exact;

/**
 * Fingerprints of states that led nowhere. The same buffers stacked in another order often leave
 * the same state, and a restart meets the states of the attempts before it.
 *
 * <p>A newer fingerprint may push out an older one, which costs only time. Two states are mistaken
 * for each other once in 2^64 look-ups.
 */
final class DeadEnds {
  private static final int INDEX_BITS = 15;

  private final long[] fingerprints = new long[1 << INDEX_BITS];

  /** Returns a fingerprint extended by one value. */
  static long mix(long fingerprint, long value) {
    long mixed = (fingerprint + value) * 0x9E3779B97F4A7C15L;
    return (mixed ^ mixed >>> Integer.SIZE) * 0xD6E8FEB86659FD93L;
  }

  void add(long fingerprint) {
    fingerprints[slot(fingerprint)] = fingerprint;
  }

  boolean contains(long fingerprint) {
    return fingerprints[slot(fingerprint)] == fingerprint;
  }

  private static int slot(long fingerprint) {
    return (int) (fingerprint >>> (Long.SIZE - INDEX_BITS));
  }
}
