package dev.berth.planner.exact;

import java.util.Arrays;

/** Writes to arrays in a way that can be undone, so that a search need not copy its state. */
final class Trail {
  private long[][] arrays = new long[1024][];
  private int[] indices = new int[1024];
  private long[] oldValues = new long[1024];
  private int length;

  void set(long[] array, int index, long value) {
    if (array[index] == value) {
      return;
    }
    if (length == indices.length) {
      arrays = Arrays.copyOf(arrays, 2 * length);
      indices = Arrays.copyOf(indices, 2 * length);
      oldValues = Arrays.copyOf(oldValues, 2 * length);
    }
    arrays[length] = array;
    indices[length] = index;
    oldValues[length++] = array[index];
    array[index] = value;
  }

  int mark() {
    return length;
  }

  void undoTo(int mark) {
    while (length > mark) {
      length--;
      arrays[length][indices[length]] = oldValues[length];
    }
  }
}
