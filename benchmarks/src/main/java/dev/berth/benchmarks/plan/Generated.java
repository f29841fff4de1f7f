package dev.berth.benchmarks.plan;

import dev.berth.plan.Problem;
import java.util.SplittableRandom;

/** Seeded problems with random starts, exponential lifetimes and log-uniform sizes. */
enum Generated {
  SPARSE(20_000, 50),
  DENSE(10_000, 500),
  ALIGNED(5_000, 30),
  GAPS(5_000, 30),
  MILLION(1_000_000, 100);

  private static final int SMALLEST = 512;
  private static final int DOUBLINGS = 8;

  private final int buffers;
  private final int aliveAtOnce;

  Generated(int buffers, int aliveAtOnce) {
    this.buffers = buffers;
    this.aliveAtOnce = aliveAtOnce;
  }

  Problem problem() {
    SplittableRandom random = new SplittableRandom(1);
    Problem.Builder builder = Problem.builder();
    for (int i = 0; i < buffers; i++) {
      long lower = random.nextInt(buffers);
      long length = 1 + (long) (aliveAtOnce * random.nextExponential());
      long size = (long) (SMALLEST * Math.pow(2, random.nextDouble(DOUBLINGS)));
      builder.add(lower, lower + length, size);
      if (this == ALIGNED) {
        builder.alignedTo(1L << random.nextInt(12));
      }
      if (this == GAPS && length >= 4 && random.nextBoolean()) {
        builder.gap(lower + length / 4, lower + 3 * length / 4);
      }
    }
    return builder.build();
  }
}
