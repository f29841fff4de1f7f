package dev.berth.trace.torch;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The address ranges that PyTorch has taken from the device. For one thread. */
public final class Segments {
  private final NavigableMap<Long, Range> byStart = new TreeMap<>();
  private long bytes;

  /** The addresses from {@code start} up to {@code end}, which is not one of them. */
  public record Range(long start, long end, boolean expandable) {}

  /** Follows a step, if it concerns segments. */
  public void apply(Step step) {
    switch (step.action()) {
      case ADD_SEGMENT -> add(step.address(), step.size(), false);
      case MAP_PAGES -> add(step.address(), step.size(), true);
      case RETURN_TO_DEVICE -> remove(step.address(), step.address() + step.size());
      default -> {}
    }
  }

  /** Returns the sum of the ranges. */
  public long bytes() {
    return bytes;
  }

  /** Returns the ranges in order of address. */
  public Collection<Range> ranges() {
    return Collections.unmodifiableCollection(byStart.values());
  }

  /** Goes back to before a step. What was returned is of the given kind. */
  void undo(Step step, boolean expandable) {
    switch (step.action()) {
      case ADD_SEGMENT, MAP_PAGES -> remove(step.address(), step.address() + step.size());
      case RETURN_TO_DEVICE -> add(step.address(), step.size(), expandable);
      default -> {}
    }
  }

  private void add(long address, long size, boolean expandable) {
    long start = address;
    long end = address + size;
    if (expandable) {
      Map.Entry<Long, Range> below = byStart.lowerEntry(start);
      if (below != null && below.getValue().expandable() && below.getValue().end() == start) {
        start = below.getKey();
      }
      Range above = byStart.get(end);
      if (above != null && above.expandable()) {
        end = above.end();
      }
    }
    remove(start, end);
    put(new Range(start, end, expandable));
  }

  private void remove(long start, long end) {
    for (Map.Entry<Long, Range> hit = byStart.lowerEntry(end);
        start < end && hit != null && hit.getValue().end() > start;
        hit = byStart.lowerEntry(end)) {
      Range range = hit.getValue();
      byStart.remove(range.start());
      bytes -= range.end() - range.start();
      put(new Range(range.start(), start, range.expandable()));
      put(new Range(end, range.end(), range.expandable()));
    }
  }

  private void put(Range range) {
    if (range.start() < range.end()) {
      byStart.put(range.start(), range);
      bytes += range.end() - range.start();
    }
  }
}
