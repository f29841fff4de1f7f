package dev.berth.stress.soak;

import java.util.List;
import java.util.SplittableRandom;

/** One thread's seeded choices. */
final class Dice {
  private static final int LARGEST_SIZE_SHIFT = 19;

  private final SplittableRandom random;

  Dice(SplittableRandom random) {
    this.random = random;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int odds) {
    return below(odds) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Returns 1 byte to 512 KiB, spread over the magnitudes. Round sizes repeat, for the caches. */
  int size() {
    int least = below(LARGEST_SIZE_SHIFT + 1);
    int magnitude = 1 << Math.max(least, below(LARGEST_SIZE_SHIFT + 1));
    return oneIn(2) ? magnitude : 1 + below(magnitude);
  }

  byte value() {
    return (byte) random.nextInt();
  }

  byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
