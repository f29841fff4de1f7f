package dev.berth.benchmarks.allocate;

import java.util.random.RandomGenerator;

/** A log-uniform range of sizes, and how many buffers of it are live at once. */
public record SizeMix(int least, int most, int live) {
  /** Returns the mix called {@code small} or {@code tensor}. */
  public static SizeMix named(String name) {
    return switch (name) {
      case "small" -> new SizeMix(64, 16 << 10, 1024);
      case "tensor" -> new SizeMix(4 << 10, 16 << 20, 256);
      default -> throw new IllegalArgumentException("Unknown sizes " + name);
    };
  }

  int[] draw(int count, RandomGenerator random) {
    return random
        .doubles(count, Math.log(least), Math.log(most))
        .mapToInt(exponent -> (int) Math.round(Math.exp(exponent)))
        .toArray();
  }
}
