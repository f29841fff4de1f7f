package dev.berth.planner.exact;

import java.util.Arrays;

/** How often each section has been at a dead end lately: all that outlives a restart. */
final class Blame {
  private static final double KEPT_AT_RESTART = 0.6;

  private final double[] weights;

  Blame(int sections) {
    weights = new double[sections];
    Arrays.fill(weights, 1);
  }

  void add(int section) {
    weights[section]++;
  }

  /** Returns 1 or more. */
  double weight(int section) {
    return weights[section];
  }

  void fade() {
    Arrays.setAll(weights, section -> 1 + (weights[section] - 1) * KEPT_AT_RESTART);
  }
}
