package dev.berth.planner.model;

import java.util.Arrays;

/** Figures for each section of an instance, in units. */
public final class Profiles {
  private Profiles() {}

  /** Returns how much is in use in each section. */
  public static long[] loads(Instance instance) {
    long[] loads = new long[instance.sections() + 1];
    for (int piece = 0; piece < instance.pieces(); piece++) {
      long thickness = instance.to(piece) - instance.from(piece);
      loads[instance.start(piece)] += thickness;
      loads[instance.end(piece)] -= thickness;
    }
    for (int section = 1; section < loads.length; section++) {
      loads[section] += loads[section - 1];
    }
    return Arrays.copyOf(loads, instance.sections());
  }

  /** Returns how high a layout reaches in each section, in O(n log n). */
  public static long[] tops(Instance instance, long[] offsets) {
    int leaves = instance.sections();
    long[] tree = new long[2 * leaves];
    for (int piece = 0; piece < instance.pieces(); piece++) {
      long top = offsets[instance.owner(piece)] + instance.to(piece);
      int left = leaves + instance.start(piece);
      int right = leaves + instance.end(piece);
      for (; left < right; left = (left + 1) / 2, right /= 2) {
        if (left % 2 == 1) {
          tree[left] = Math.max(tree[left], top);
        }
        if (right % 2 == 1) {
          tree[right - 1] = Math.max(tree[right - 1], top);
        }
      }
    }
    for (int node = 2; node < tree.length; node++) {
      tree[node] = Math.max(tree[node], tree[node / 2]);
    }
    return Arrays.copyOfRange(tree, leaves, tree.length);
  }
}
