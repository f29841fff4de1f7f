package dev.berth.tck;

import dev.berth.plan.Problem;
import java.util.Set;
import java.util.SplittableRandom;

/** Seeded planning problems. */
final class PlanSamples {
  /** What a problem has besides sizes and lifetimes. */
  enum Feature {
    ALIGNMENT,
    FIXED_OFFSETS,
    GAPS,
    WINDOWS,
    ADVICE
  }

  /** No lifetime of a {@link #tiny} problem reaches beyond this. */
  static final int TINY_TIMES = 7;

  private PlanSamples() {}

  /** Returns a problem that {@link BruteForce} can solve. */
  static Problem tiny(long seed, Set<Feature> features) {
    return generate(seed, 3 + Math.floorMod(seed, 5), TINY_TIMES, 4, features);
  }

  /** Returns a problem with about twenty buffers alive at a time. */
  static Problem of(long seed, int buffers, Set<Feature> features) {
    return generate(seed, buffers, buffers, 1000, features);
  }

  private static Problem generate(
      long seed, int buffers, int times, int maxSize, Set<Feature> features) {
    SplittableRandom random = new SplittableRandom(seed);
    Problem.Builder builder = Problem.builder();
    // Scaled sizes and shared alignments are where a planner's rounding goes wrong.
    int scale = random.nextInt(4) == 0 ? 2 : 1;
    int sharedAlignment = random.nextInt(4) == 0 ? random.nextInt(2, 4) : 0;
    long fixedTop = 0;
    for (int i = 0; i < buffers; i++) {
      int lower = random.nextInt(times);
      int upper = lower + 1 + random.nextInt(Math.min(times - lower, 40));
      int size = scale * (1 + random.nextInt(maxSize / scale));
      builder.add(lower, upper, size);
      int alignment = 1;
      if (features.contains(Feature.ALIGNMENT)) {
        alignment = sharedAlignment > 0 ? sharedAlignment : random.nextInt(1, 5);
        builder.alignedTo(alignment);
      }
      if (features.contains(Feature.FIXED_OFFSETS) && random.nextInt(buffers) < 2) {
        long offset = Math.ceilDiv(fixedTop + random.nextInt(maxSize), alignment) * alignment;
        builder.fixedAt(offset);
        fixedTop = offset + size;
      }
      if (features.contains(Feature.ADVICE) && random.nextBoolean()) {
        builder.hintedAt(random.nextInt(4 * maxSize)).weightGradient();
      }
      for (int time = lower; time < upper; time += 1 + (upper - lower) / 4) {
        if (features.contains(Feature.GAPS) && random.nextInt(4) == 0) {
          builder.gap(time, time + 1);
        } else if (features.contains(Feature.WINDOWS) && random.nextInt(3) == 0) {
          int from = random.nextInt(size);
          builder.gap(time, time + 1, from, random.nextInt(from, size) + 1);
        }
      }
    }
    return builder.build();
  }
}
