package dev.berth.planner.search;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import dev.berth.planner.model.Order;
import dev.berth.planner.model.Profiles;
import dev.berth.planner.pack.FirstFit;
import dev.berth.planner.pack.Skyline;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Packs everything again and again, learning which sections matter. A buffer's priority is the
 * weight of the sections that it crosses, and after each pass those that stuck out gain weight.
 * They are then packed tightly first, and the waste moves to sections that have room for it.
 *
 * <p>Real models have few tight sections, so a few dozen passes usually reach the lower bound.
 */
final class Reweighting implements Tactic {
  /** The section that sticks out most gains up to this many times its weight. */
  private static final double GAIN = 3;

  /** Sums of weights must still resolve a weight of 1. */
  private static final double MAX_WEIGHT = 1e9;

  /** Passes without a better layout, after which the weights start afresh. */
  private static final int PATIENCE = 40;

  /** How much a buffer's size adds to its priority, as an exponent, in each fresh start in turn. */
  private static final double[] SIZE_EXPONENTS = {0.001, 0.1, 0.001, 0.5, 0.001, 1};

  private final Instance instance;
  private final Incumbent incumbent;
  private final Budget budget;
  private final SplittableRandom random;
  private final Skyline skyline;
  private final boolean plain;
  private final double[] weights;
  private final double[] sizeFactors;
  private int starts;
  private int passesLeft;
  private long smallest;

  Reweighting(Instance instance, Incumbent incumbent, Budget budget, SplittableRandom random) {
    this.instance = instance;
    this.incumbent = incumbent;
    this.budget = budget;
    this.random = random;
    skyline = new Skyline(instance, budget);
    plain = instance.isPlain();
    weights = new double[instance.sections()];
    sizeFactors = new double[instance.buffers()];
  }

  @Override
  public void takeTurn() {
    if (passesLeft-- == 0) {
      startAfresh();
    }
    budget.spend(50L * instance.pieces());
    pack(priorities()).ifPresent(this::learnFrom);
  }

  private void startAfresh() {
    double exponent = SIZE_EXPONENTS[starts++ % SIZE_EXPONENTS.length];
    Arrays.setAll(sizeFactors, b -> StrictMath.pow((double) instance.height(b), exponent));
    Arrays.fill(weights, 1);
    passesLeft = PATIENCE;
    smallest = Long.MAX_VALUE;
  }

  private double[] priorities() {
    double[] before = new double[weights.length + 1];
    for (int section = 0; section < weights.length; section++) {
      before[section + 1] = before[section] + weights[section];
    }
    double[] priorities = new double[instance.buffers()];
    for (int piece = 0; piece < instance.pieces(); piece++) {
      double weight = before[instance.end(piece)] - before[instance.start(piece)];
      priorities[instance.owner(piece)] += weight * sizeFactors[instance.owner(piece)];
    }
    return priorities;
  }

  private Optional<long[]> pack(double[] priorities) {
    long[] offsets = new long[priorities.length];
    if (!plain && starts % 3 == 0) {
      // With many gaps the skyline misleads, so every third start does without it.
      return firstFit(Order.descending(Order.identity(offsets.length), b -> priorities[b]));
    }
    if (!skyline.pack(priorities, 0, offsets)) {
      return Optional.empty();
    }
    // The skyline is blind to gaps and fixed offsets, but its order from the bottom up is good.
    return plain
        ? Optional.of(offsets)
        : firstFit(Order.ascending(Order.identity(offsets.length), b -> offsets[b]));
  }

  private Optional<long[]> firstFit(int[] order) {
    return new FirstFit(instance, budget).place(order).layout();
  }

  private void learnFrom(long[] offsets) {
    incumbent.offer(offsets);
    long size = instance.sizeOf(offsets);
    if (size < smallest) {
      smallest = size;
      passesLeft = PATIENCE;
    }
    long[] tops = Profiles.tops(instance, offsets);
    long goal = incumbent.goal() / instance.unit();
    double worst = (double) Math.max(1, Math.ceilDiv(size, instance.unit()) - goal);
    double heaviest = 0;
    for (int section = 0; section < tops.length; section++) {
      if (tops[section] > goal) {
        weights[section] *= 1 + GAIN * random.nextDouble() * (tops[section] - goal) / worst;
        heaviest = Math.max(heaviest, weights[section]);
      }
    }
    if (heaviest > MAX_WEIGHT) {
      Arrays.setAll(weights, section -> Math.max(1, weights[section] / (1 + GAIN)));
    }
  }
}
