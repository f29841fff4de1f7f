package dev.berth.planner.model;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/**
 * Sorts indices by a key, which the JDK can do only by boxing them. Sorts are stable, so to order
 * by several keys, sort by the least important first.
 */
public final class Order {
  private static final int DIGIT_BITS = 11;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

  private Order() {}

  /** Returns 0 to {@code count - 1}. */
  public static int[] identity(int count) {
    int[] indices = new int[count];
    Arrays.setAll(indices, i -> i);
    return indices;
  }

  /** Returns the indices with the largest key first. No key may be negative. */
  public static int[] descending(int[] indices, IntToDoubleFunction key) {
    // The bits of doubles that are not negative order like the doubles.
    return ascending(indices, i -> -Double.doubleToRawLongBits(key.applyAsDouble(i)));
  }

  /** Returns the indices with the smallest key first, by radix sort. */
  public static int[] ascending(int[] indices, IntToLongFunction key) {
    int[] order = indices.clone();
    long[] keys = new long[order.length];
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < order.length; i++) {
      keys[i] = key.applyAsLong(order[i]);
      min = Math.min(min, keys[i]);
      max = Math.max(max, keys[i]);
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      sortByDigit(order, keys, min, shift);
    }
    return order;
  }

  private static void sortByDigit(int[] order, long[] keys, long min, int shift) {
    int[] next = new int[DIGIT_MASK + 2];
    for (long key : keys) {
      next[digit(key - min, shift) + 1]++;
    }
    for (int digit = 1; digit < next.length; digit++) {
      next[digit] += next[digit - 1];
    }
    int[] oldOrder = order.clone();
    long[] oldKeys = keys.clone();
    for (int i = 0; i < order.length; i++) {
      int place = next[digit(oldKeys[i] - min, shift)]++;
      order[place] = oldOrder[i];
      keys[place] = oldKeys[i];
    }
  }

  private static int digit(long key, int shift) {
    return (int) (key >>> shift) & DIGIT_MASK;
  }
}
