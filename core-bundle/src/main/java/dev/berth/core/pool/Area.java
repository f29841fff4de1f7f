package dev.berth.core.pool;

import static java.util.Objects.requireNonNull;

import dev.berth.spi.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Memory held from a device in one piece: a region, or a run of mapped pages.
 *
 * @param region the region or address range
 * @param start where it starts in that
 * @param end where it ends
 * @param pageSize the unit in which it can be given back, or 0 if only as a whole
 * @param extents the blocks in it, by address
 */
public record Area(Region region, long start, long end, long pageSize, List<Extent> extents) {
  /** Returns its size. */
  public long size() {
    return end - start;
  }

  /** Returns whether part of a block lies in it. */
  public boolean overlaps(Extent extent) {
    return region.equals(extent.region()) && extent.start() < end && extent.end() > start;
  }

  /** Returns the areas by address, each with the extents that lie in it. */
  static List<Area> fill(List<Area> areas, List<Extent> extents) {
    IdentityHashMap<Region, NavigableMap<Long, List<Extent>>> contents = new IdentityHashMap<>();
    for (Area area : areas) {
      contents
          .computeIfAbsent(area.region, _ -> new TreeMap<>())
          .put(area.start, new ArrayList<>());
    }
    for (Extent extent :
        extents.stream().sorted(Comparator.comparingLong(Extent::start)).toList()) {
      var home = contents.getOrDefault(extent.region(), new TreeMap<>()).floorEntry(extent.start());
      if (home != null) {
        home.getValue().add(extent);
      }
    }
    return areas.stream()
        .map(area -> area.with(requireNonNull(contents.get(area.region)).get(area.start)))
        .sorted(Comparator.comparingLong(area -> area.region.address() + area.start))
        .toList();
  }

  private Area with(@Nullable List<Extent> contents) {
    return new Area(region, start, end, pageSize, requireNonNull(contents));
  }
}
