package dev.berth.core.pool;

import static java.util.Objects.requireNonNull;

import dev.berth.core.device.Guard;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A device's virtual memory as a {@link Meter} shows it to a placer. Guarded by the heap's lock.
 */
final class MeteredPages implements VirtualMemory {
  private final Meter meter;
  private final VirtualMemory memory;
  private final Guard guard;
  private final long pageSize;

  /** For each range, its runs of mapped pages: start to end, merged where they touch. */
  private final IdentityHashMap<Region, NavigableMap<Long, Long>> ranges = new IdentityHashMap<>();

  MeteredPages(Meter meter, VirtualMemory memory, Guard guard) {
    this.meter = meter;
    this.memory = memory;
    this.guard = guard;
    this.pageSize = guard.call("tell its page size", memory::pageSize);
  }

  @Override
  public long pageSize() {
    return pageSize;
  }

  @Override
  public @Nullable Region reserve(long size) {
    meter.countCall();
    Region range = guard.<@Nullable Region>call("reserve addresses", () -> memory.reserve(size));
    if (range != null) {
      ranges.put(range, new TreeMap<>());
    }
    return range;
  }

  @Override
  public boolean map(Region range, long offset, long length) {
    NavigableMap<Long, Long> runs = runsOf(range, offset, length);
    long end = offset + length;
    Map.Entry<Long, Long> before = runs.lowerEntry(end);
    if (before != null && before.getValue() > offset) {
      throw new IllegalArgumentException("Pages at " + offset + " are mapped already");
    }
    Supplier<@Nullable Region> call =
        () -> guard.call("map pages", () -> memory.map(range, offset, length)) ? range : null;
    if (meter.grow(length, call) == null) {
      return false;
    }
    Long joinedEnd = runs.remove(end);
    boolean joinsBefore = before != null && before.getValue() == offset;
    runs.put(
        joinsBefore ? requireNonNull(before).getKey() : offset,
        joinedEnd == null ? end : joinedEnd);
    return true;
  }

  @Override
  public void unmap(Region range, long offset, long length) {
    NavigableMap<Long, Long> runs = runsOf(range, offset, length);
    long end = offset + length;
    Map.Entry<Long, Long> run = runs.floorEntry(offset);
    if (run == null || run.getValue() < end) {
      throw new IllegalArgumentException("Pages at " + offset + " are not mapped");
    }
    meter.countCall();
    guard.giveBack("unmap pages", () -> memory.unmap(range, offset, length));
    meter.count(-length);
    runs.remove(run.getKey());
    if (run.getKey() < offset) {
      runs.put(run.getKey(), offset);
    }
    if (end < run.getValue()) {
      runs.put(end, run.getValue());
    }
  }

  /** A range that the device fails to take back costs only addresses, and waits for the close. */
  @Override
  public void release(Region range) {
    if (!runsOf(range, 0, pageSize).isEmpty()) {
      throw new IllegalArgumentException(range + " still has mapped pages");
    }
    meter.countCall();
    if (guard.tryGiveBack("release addresses", () -> memory.release(range))) {
      ranges.remove(range);
    }
  }

  List<Area> areas() {
    List<Area> areas = new ArrayList<>();
    ranges.forEach(
        (range, runs) ->
            runs.forEach(
                (start, end) -> areas.add(new Area(range, start, end, pageSize, List.of()))));
    return areas;
  }

  void close() {
    for (Area run : areas()) {
      meter.countCall();
      guard.giveBackFinally(
          "unmap pages", () -> memory.unmap(run.region(), run.start(), run.size()));
    }
    for (Region range : ranges.keySet()) {
      meter.countCall();
      guard.giveBackFinally("release addresses", () -> memory.release(range));
    }
    ranges.clear();
  }

  private NavigableMap<Long, Long> runsOf(Region range, long offset, long length) {
    NavigableMap<Long, Long> runs = ranges.get(range);
    if (runs == null
        || offset < 0
        || length <= 0
        || length > range.size() - offset
        || (offset | length) % pageSize != 0) {
      throw new IllegalArgumentException(
          length + " bytes at " + offset + " are not whole pages of a reserved range");
    }
    return runs;
  }
}
