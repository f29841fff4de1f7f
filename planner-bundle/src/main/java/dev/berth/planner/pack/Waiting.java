package dev.berth.planner.pack;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import dev.berth.planner.model.Order;
import java.util.Arrays;

/**
 * The buffers that wait for a place, indexed to answer one question: of those that live wholly
 * within a range of sections, which has the highest priority?
 *
 * <p>Seen as points (birth, death), they are the points in a quadrant. They are laid along a
 * Z-order curve, which keeps near points together, under a binary tree. Each node knows enough of
 * its points to be skipped when none is in the quadrant or none beats the best so far.
 */
final class Waiting {
  static final int NONE = -1;

  private final Instance instance;
  private final Budget budget;
  private final int[] buffers;
  private final int leaves;
  private final int[] latestBirth;
  private final int[] earliestDeath;
  private final double[] topPriority;

  private int bestNode;

  Waiting(Instance instance, Budget budget) {
    this.instance = instance;
    this.budget = budget;
    buffers = Order.ascending(Order.identity(instance.buffers()), this::placeOnCurve);
    leaves = Integer.highestOneBit(Math.max(1, 2 * buffers.length - 1));
    latestBirth = new int[2 * leaves];
    earliestDeath = new int[2 * leaves];
    topPriority = new double[2 * leaves];
  }

  /** Makes every buffer wait whose priority is not negative, and returns how many those are. */
  int refill(double[] priorities) {
    Arrays.fill(latestBirth, -1);
    Arrays.fill(earliestDeath, Integer.MAX_VALUE);
    Arrays.fill(topPriority, -1);
    int count = 0;
    for (int i = 0; i < buffers.length; i++) {
      if (priorities[buffers[i]] >= 0) {
        latestBirth[leaves + i] = instance.birth(buffers[i]);
        earliestDeath[leaves + i] = instance.death(buffers[i]);
        topPriority[leaves + i] = priorities[buffers[i]];
        count++;
      }
    }
    for (int node = leaves - 1; node > 0; node--) {
      summarise(node);
    }
    budget.spend(8L * leaves);
    return count;
  }

  /** Removes and returns the best buffer within [start, end), or returns {@link #NONE}. */
  int takeBestWithin(int start, int end) {
    bestNode = 0; // Node 0 is unused, and has a priority that any buffer beats.
    find(1, start, end);
    if (bestNode == 0) {
      return NONE;
    }
    latestBirth[bestNode] = -1;
    earliestDeath[bestNode] = Integer.MAX_VALUE;
    topPriority[bestNode] = -1;
    int node = bestNode / 2;
    while (node > 0 && summarise(node)) {
      node /= 2;
    }
    return buffers[bestNode - leaves];
  }

  private void find(int node, int start, int end) {
    if (latestBirth[node] < start
        || earliestDeath[node] > end
        || topPriority[node] <= topPriority[bestNode]) {
      return;
    }
    if (node >= leaves) {
      bestNode = node;
      return;
    }
    budget.spend(10);
    int better = topPriority[2 * node] >= topPriority[2 * node + 1] ? 2 * node : 2 * node + 1;
    find(better, start, end);
    find(better ^ 1, start, end);
  }

  /** Brings a node up to date with its children, and returns whether it changed. */
  private boolean summarise(int node) {
    int birth = Math.max(latestBirth[2 * node], latestBirth[2 * node + 1]);
    int death = Math.min(earliestDeath[2 * node], earliestDeath[2 * node + 1]);
    double priority = Math.max(topPriority[2 * node], topPriority[2 * node + 1]);
    boolean changed =
        birth != latestBirth[node] || death != earliestDeath[node] || priority != topPriority[node];
    latestBirth[node] = birth;
    earliestDeath[node] = death;
    topPriority[node] = priority;
    return changed;
  }

  private long placeOnCurve(int buffer) {
    long evenBits = 0x5555_5555_5555_5555L;
    return Long.expand(instance.birth(buffer), evenBits << 1)
        | Long.expand(instance.death(buffer), evenBits);
  }
}
