package dev.berth.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/**
 * The ranges that are mapped for the host. Views may overlap but OpenCL's mappings may not, so a
 * view maps only what no other has, and shares the rest. A mapping ends with the last view that
 * touches it. Not thread-safe.
 */
final class Mappings {
  private final Mapper mapper;
  private final LongConsumer unmapper;
  private final NavigableMap<Long, Mapping> byStart = new TreeMap<>();

  /** Maps a range of addresses. */
  interface Mapper {
    void map(long address, long length);
  }

  private static final class Mapping {
    final long start;
    final long end;
    int views;

    Mapping(long start, long end) {
      this.start = start;
      this.end = end;
    }
  }

  Mappings(Mapper mapper, LongConsumer unmapper) {
    this.mapper = mapper;
    this.unmapper = unmapper;
  }

  boolean touches(long address, long length) {
    Map.Entry<Long, Mapping> last = byStart.lowerEntry(address + length);
    return last != null && last.getValue().end > address;
  }

  /** Makes sure that a range is mapped until {@link #close}, or throws and changes nothing. */
  void open(long address, long length) {
    try {
      long next = address;
      for (Mapping mapping : touching(address, length)) {
        mapGap(next, mapping.start);
        next = mapping.end;
      }
      mapGap(next, address + length);
      touching(address, length).forEach(mapping -> mapping.views++);
    } finally {
      unmapWith(0, address, length);
    }
  }

  /** Ends a view. If that throws, the view still counts, and the call can be repeated. */
  void close(long address, long length) {
    unmapWith(1, address, length);
    touching(address, length).forEach(mapping -> mapping.views--);
  }

  /** Unmaps what views that failed to end have left, before the addresses are used anew. */
  void closeAll(long address, long length) {
    touching(address, length).forEach(mapping -> mapping.views = 0);
    unmapWith(0, address, length);
  }

  private void mapGap(long start, long end) {
    if (start < end) {
      mapper.map(start, end - start);
      byStart.put(start, new Mapping(start, end));
    }
  }

  private void unmapWith(int views, long address, long length) {
    for (Mapping mapping : touching(address, length)) {
      if (mapping.views == views) {
        unmapper.accept(mapping.start);
        byStart.remove(mapping.start);
      }
    }
  }

  private List<Mapping> touching(long address, long length) {
    Map.Entry<Long, Mapping> before = byStart.lowerEntry(address);
    long first = before != null && before.getValue().end > address ? before.getKey() : address;
    return new ArrayList<>(byStart.subMap(first, address + length).values());
  }
}
