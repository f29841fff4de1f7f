package dev.berth.trace.history;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Packs scattered device addresses into offsets from 0, keeping their order and small holes. */
final class AddressAxis {
  private static final long WIDEST_HOLE = 2 << 20;

  private final NavigableMap<Long, Long> ends = new TreeMap<>();
  private final NavigableMap<Long, Long> shifts = new TreeMap<>();

  void include(long address, long size) {
    ends.merge(address, address + size, Math::max);
  }

  /** Fixes the offsets of all that was included. */
  void pack() {
    long reached = 0;
    long shift = 0;
    for (Map.Entry<Long, Long> range : ends.entrySet()) {
      long start = range.getKey();
      if (shifts.isEmpty() || start - reached >= WIDEST_HOLE) {
        shift += start - reached;
        reached = start;
        shifts.put(start, shift);
      }
      reached = Math.max(reached, range.getValue());
    }
  }

  long at(long address) {
    return address - requireNonNull(shifts.floorEntry(address)).getValue();
  }
}
