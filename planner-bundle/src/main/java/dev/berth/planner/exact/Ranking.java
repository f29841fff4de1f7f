package dev.berth.planner.exact;

import dev.berth.planner.model.Instance;
import java.util.SplittableRandom;

/** Which buffers to try first. None is best on all problems, so restarts take them in turn. */
enum Ranking {
  LONGEST,
  LARGEST_AREA,
  LARGEST,
  LONGEST_THROUGH_A_PEAK;

  /** How far scores are blurred, as a logarithm, so that no two restarts go the same way. */
  private static final double NOISE = 0.2;

  /** A section 3% emptier than the fullest then counts about half as much. */
  private static final int PEAK_SHARPNESS = 20;

  /** Writes a positive score for each buffer, given how full each section is, from 0 to 1. */
  void score(Instance instance, double[] fullness, SplittableRandom random, double[] scores) {
    for (int buffer = 0; buffer < scores.length; buffer++) {
      double length = instance.death(buffer) - instance.birth(buffer);
      double height = (double) instance.height(buffer);
      double score =
          switch (this) {
            case LONGEST -> length;
            case LARGEST_AREA -> length * height;
            case LARGEST -> height;
            case LONGEST_THROUGH_A_PEAK ->
                length * StrictMath.pow(peak(instance, buffer, fullness), PEAK_SHARPNESS);
          };
      scores[buffer] = score * StrictMath.exp(random.nextDouble(-NOISE, NOISE));
    }
  }

  private static double peak(Instance instance, int buffer, double[] fullness) {
    double peak = 0;
    for (int section = instance.birth(buffer); section < instance.death(buffer); section++) {
      peak = Math.max(peak, fullness[section]);
    }
    return peak;
  }
}
