package dev.berth.core.recovery;

import dev.berth.core.buffer.Allocation;
import dev.berth.core.pool.Area;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Extent;
import dev.berth.spi.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Places in a heap that would make room for a demand if their buffers moved out.
 *
 * @param zones the places, each with the blocks that lie in it
 * @param cost the bytes to copy
 */
record Clearing(List<Area> zones, long cost) {

  /** Returns the clearing that copies least, or null if pinned buffers are in the way of all. */
  static @Nullable Clearing cheapest(Survey survey, Demand demand) {
    long size = survey.blockFor(demand);
    Clearing best = byGivingBack(survey, size);
    for (Area area : survey.areas()) {
      Clearing window = window(area, size, demand.alignment());
      if (window != null && (best == null || window.cost <= best.cost)) {
        best = window;
      }
    }
    return best;
  }

  /** Returns the buffers to move, each once. */
  List<Allocation> buffers() {
    return zones.stream()
        .flatMap(zone -> zone.extents().stream())
        .map(Extent::owner)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** Returns a test of whether a block lies in one of the zones. */
  Predicate<Extent> trespass() {
    IdentityHashMap<Region, NavigableMap<Long, Area>> byStart = new IdentityHashMap<>();
    for (Area zone : zones) {
      byStart.computeIfAbsent(zone.region(), _ -> new TreeMap<>()).put(zone.start(), zone);
    }
    return extent -> {
      NavigableMap<Long, Area> inRegion = byStart.get(extent.region());
      Map.Entry<Long, Area> last = inRegion == null ? null : inRegion.lowerEntry(extent.end());
      return last != null && last.getValue().overlaps(extent);
    };
  }

  /** Slides a window of the demand's size over an area. The best one starts where a block ends. */
  private static @Nullable Clearing window(Area area, long size, long alignment) {
    List<Extent> extents = area.extents();
    long[] costs = extents.stream().mapToLong(Survey::costOf).toArray();
    long base = area.region().address();
    Clearing best = null;
    long cost = 0;
    int immovable = 0;
    int end = 0;
    for (int first = 0; first <= extents.size(); first++) {
      long after = first == 0 ? area.start() : extents.get(first - 1).end();
      long start = Demand.roundUp(base + after, alignment) - base;
      if (start + size > area.end()) {
        break;
      }
      for (end = Math.max(end, first);
          end < extents.size() && extents.get(end).start() < start + size;
          end++) {
        immovable += costs[end] < 0 ? 1 : 0;
        cost += Math.max(0, costs[end]);
      }
      if (immovable == 0 && (best == null || cost < best.cost)) {
        Area zone = new Area(area.region(), start, start + size, 0, extents.subList(first, end));
        best = new Clearing(List.of(zone), cost);
      }
      if (first < end) {
        immovable -= costs[first] < 0 ? 1 : 0;
        cost -= Math.max(0, costs[first]);
      }
    }
    return best;
  }

  /** Empties the emptiest regions or pages, so that the device can give the demand new memory. */
  private static @Nullable Clearing byGivingBack(Survey survey, long size) {
    List<Clearing> units = new ArrayList<>();
    for (Area area : survey.areas()) {
      for (Area unit : unitsOf(area)) {
        if (unit.extents().stream().allMatch(extent -> Survey.costOf(extent) >= 0)) {
          units.add(
              new Clearing(List.of(unit), unit.extents().stream().mapToLong(Survey::costOf).sum()));
        }
      }
    }
    units.sort(
        Comparator.comparingDouble(unit -> (double) unit.cost / unit.zones.getFirst().size()));
    List<Area> zones = new ArrayList<>();
    long cost = 0;
    long missing = size - survey.growthBytes();
    for (Iterator<Clearing> next = units.iterator(); missing > 0 && next.hasNext(); ) {
      Clearing unit = next.next();
      zones.addAll(unit.zones);
      cost += unit.cost;
      missing -= unit.zones.getFirst().size();
    }
    return missing > 0 || zones.isEmpty() ? null : new Clearing(zones, cost);
  }

  /** Cuts an area into the parts that can be given back on their own. */
  private static List<Area> unitsOf(Area area) {
    if (area.pageSize() == 0) {
      return List.of(area);
    }
    List<Extent> extents = area.extents();
    List<Area> pages = new ArrayList<>();
    int first = 0;
    for (long start = area.start(); start < area.end(); start += area.pageSize()) {
      long end = start + area.pageSize();
      while (first < extents.size() && extents.get(first).end() <= start) {
        first++;
      }
      int last = first;
      while (last < extents.size() && extents.get(last).start() < end) {
        last++;
      }
      pages.add(new Area(area.region(), start, end, area.pageSize(), extents.subList(first, last)));
    }
    return pages;
  }
}
