package dev.berth.plan;

import java.util.Arrays;

/** One number for each buffer. It takes no memory while every buffer has the default. */
final class Column {
  private final long absent;
  private long[] values = {};

  Column(long absent) {
    this.absent = absent;
  }

  long get(int index) {
    return index < values.length ? values[index] : absent;
  }

  void set(int index, long value) {
    if (value == get(index)) {
      return;
    }
    int length = values.length;
    if (index >= length) {
      values = Arrays.copyOf(values, index + index / 2 + 8);
      Arrays.fill(values, length, values.length, absent);
    }
    values[index] = value;
  }

  Column copy(int count) {
    Column copy = new Column(absent);
    copy.values = Arrays.copyOf(values, Math.min(count, values.length));
    return copy;
  }
}
