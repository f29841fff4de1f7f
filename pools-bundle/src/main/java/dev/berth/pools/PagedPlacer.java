package dev.berth.pools;

import dev.berth.spi.Block;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Places blocks in reserved address ranges, and maps the pages that they touch. Idle pages stay
 * mapped until memory runs short, so a warm loop never calls the device.
 */
final class PagedPlacer extends HeapPlacer {
  /** Holes cost only addresses, so a range is larger than the device, by at most this much. */
  private static final long HEADROOM = 64L << 30;

  private final PlacerContext context;
  private final VirtualMemory memory;
  private final long pageSize;
  private final long capacity;

  PagedPlacer(PlacerContext context, VirtualMemory memory) {
    super(context.alignment(), /* cached= */ true);
    this.context = context;
    this.memory = memory;
    this.pageSize = memory.pageSize();
    this.capacity = Math.min(context.totalBytes(), Long.MAX_VALUE / 4);
  }

  @Override
  public @Nullable Block place(long size, long alignment) {
    long rounded = Align.up(size, granule());
    Heap heap = heapFor(rounded);
    Piece hole = heap.bestFit(rounded, alignment);
    if (hole != null) {
      long offset = hole.lowestOffset(alignment);
      if (hole.extent.isMapped(offset, offset + rounded)) {
        return heap.take(hole, offset, rounded);
      }
    }
    return placeOnNewPages(hole, rounded, alignment);
  }

  @Override
  public void trim(long bytes) {
    long left = bytes - unmapIdle(bytes, null);
    for (Extent extent : emptyExtents()) {
      long size = extent.region.size();
      if (extent.unmappedBytes(0, size) == size) {
        memory.release(extent.region);
        extent.heap.remove(extent);
      } else if (left > 0 && !(extent instanceof Range)) {
        freeSegment(extent);
        left -= size;
      }
    }
  }

  private @Nullable Block placeOnNewPages(@Nullable Piece bestFit, long size, long alignment) {
    if (size > capacity) {
      return null;
    }
    Piece hole = bestFit != null ? bestFit : reserve(size, alignment);
    if (hole != null) {
      Spot spot = new Spot(hole, hole.lowestOffset(alignment), size);
      if (spot.map()) {
        return spot.take();
      }
    }
    Block block = placeUnderPressure(size, alignment);
    return block != null ? block : placeInSegment(size, alignment);
  }

  /** Trades idle pages for the ones needed: first as few as should do, and then all. */
  private @Nullable Block placeUnderPressure(long size, long alignment) {
    Spot spot = cheapestSpot(size, alignment);
    if (spot != null) {
      long needed = spot.unmappedBytes();
      if (needed > 0) {
        unmapIdle(needed - context.availableBytes(), spot);
      }
      if (spot.map()) {
        return spot.take();
      }
    }
    // What is available was only an estimate. Besides, with no idle page left, another spot may
    // be cheaper: one that shares more of its pages with blocks.
    unmapIdle(Long.MAX_VALUE, null);
    for (Extent extent : emptyExtents()) {
      if (!(extent instanceof Range)) {
        freeSegment(extent);
      }
    }
    spot = cheapestSpot(size, alignment);
    return spot != null && spot.map() ? spot.take() : null;
  }

  /** The last resort, when addresses have run out or the cap leaves only a part of a page. */
  private @Nullable Block placeInSegment(long size, long alignment) {
    long available = Math.min(context.availableBytes(), context.largestAllocation());
    long step = Math.min(Align.up(size, pageSize), Align.down(available, granule()));
    Region region = step < size ? null : context.allocate(step, alignment);
    if (region == null) {
      return null;
    }
    Heap heap = heapFor(size);
    return heap.take(heap.add(new Extent(heap, region)), 0, size);
  }

  private void freeSegment(Extent segment) {
    context.free(segment.region);
    segment.heap.remove(segment);
  }

  /** Returns the end of a hole that needs the fewest new pages, and of equals the best fit. */
  private @Nullable Spot cheapestSpot(long size, long alignment) {
    Spot cheapest = null;
    long least = Long.MAX_VALUE;
    for (var holes = holesThatFit(size, alignment).iterator(); least > 0 && holes.hasNext(); ) {
      Piece hole = holes.next();
      long[] ends = {hole.lowestOffset(alignment), hole.highestOffset(size, alignment)};
      for (long offset : ends) {
        Spot spot = new Spot(hole, offset, size);
        long cost = spot.unmappedBytes();
        if (cost < least) {
          cheapest = spot;
          least = cost;
        }
      }
    }
    return cheapest;
  }

  /** Unmaps pages that no block touches, from the largest holes, which best fit uses last. */
  private long unmapIdle(long bytes, @Nullable Spot spared) {
    long left = bytes;
    for (Heap heap : List.of(large, small)) {
      for (Piece hole : heap.holesThatFit(pageSize, 1).toList().reversed()) {
        Extent range = hole.extent;
        if (spared != null && spared.hole() == hole) {
          left -= range.unmap(spared.end(), hole.end(), left);
          left -= range.unmap(hole.offset, spared.offset(), left);
        } else {
          left -= range.unmap(hole.offset, hole.end(), left);
        }
      }
    }
    return bytes - left;
  }

  /** Adds a range, a smaller one if addresses are scarce, and returns its hole. */
  private @Nullable Piece reserve(long size, long alignment) {
    long least = Align.up(size + Math.max(0, alignment - pageSize), pageSize);
    long wanted = capacity + Math.min(capacity, HEADROOM);
    while (true) {
      wanted = Math.max(least, Align.down(wanted, pageSize));
      Region region = memory.reserve(wanted);
      if (region != null) {
        Heap heap = heapFor(size);
        return heap.add(new Range(heap, region, memory, pageSize));
      }
      if (wanted == least) {
        return null;
      }
      wanted /= 2;
    }
  }

  /** Where in a hole a block could go. */
  private record Spot(Piece hole, long offset, long size) {
    long end() {
      return offset + size;
    }

    long unmappedBytes() {
      return hole.extent.unmappedBytes(offset, end());
    }

    boolean map() {
      return hole.extent.map(offset, end());
    }

    Block take() {
      return hole.extent.heap.take(hole, offset, size);
    }
  }
}
