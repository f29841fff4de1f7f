package dev.berth.core.pool;

import java.util.ArrayList;
import java.util.List;

/**
 * Room for one buffer, or for several at fixed distances.
 *
 * @param offsets where each buffer starts, rising from 0
 * @param span where the last one ends
 * @param alignment what the first one's address must be a multiple of
 */
public record Demand(List<Long> offsets, long span, long alignment) {
  /** Asks for one buffer. */
  public static Demand of(long size, long alignment) {
    return new Demand(List.of(0L), size, alignment);
  }

  /** Asks for buffers one after another, each starting at a multiple of {@code step}. */
  static Demand adjacent(List<Long> sizes, long step) {
    List<Long> offsets = new ArrayList<>();
    long end = 0;
    for (long size : sizes) {
      offsets.add(roundUp(end, step));
      end = offsets.getLast() + size;
    }
    return new Demand(offsets, end, 1);
  }

  /** Rounds up to a multiple of a power of two. */
  public static long roundUp(long value, long multiple) {
    return (value + multiple - 1) & -multiple;
  }
}
