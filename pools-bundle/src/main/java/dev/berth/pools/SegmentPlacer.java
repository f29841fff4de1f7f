package dev.berth.pools;

import dev.berth.spi.Block;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.Region;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Places blocks in segments that it takes from the device, and gives back when they are empty. */
final class SegmentPlacer extends HeapPlacer {
  private final PlacerContext context;
  private final Growth growth;
  private long reserved;

  SegmentPlacer(PlacerContext context, long granule, boolean cached, Growth growth) {
    super(granule, cached);
    this.context = context;
    this.growth = growth;
  }

  @Override
  public @Nullable Block place(long size, long alignment) {
    long rounded = Align.up(size, granule());
    Piece hole = heapFor(rounded).bestFit(rounded, alignment);
    if (hole == null) {
      hole = makeRoom(rounded, alignment);
    }
    return hole == null ? null : hole.extent.heap.take(hole, hole.lowestOffset(alignment), rounded);
  }

  @Override
  public void trim(long bytes) {
    long before = reserved;
    for (Extent segment : emptyExtents()) {
      if (before - reserved >= bytes) {
        return;
      }
      context.free(segment.region);
      segment.heap.remove(segment);
      reserved -= segment.region.size();
    }
  }

  private @Nullable Piece makeRoom(long size, long alignment) {
    if (size > context.largestAllocation()) {
      return null;
    }
    long step = atMost(context.largestAllocation(), growth.step(size, reserved), size);
    Piece hole = grow(step, size, alignment);
    if (hole != null) {
      return hole;
    }
    Optional<Piece> overlooked = holesThatFit(size, alignment).findFirst();
    if (overlooked.isPresent()) {
      return overlooked.get();
    }
    // Every empty segment is useless for this request, and their bytes serve better in one piece.
    trim(Long.MAX_VALUE);
    step = atMost(context.availableBytes(), step, size);
    while ((hole = grow(step, size, alignment)) == null && step > size) {
      step = atMost(step / 2, step, size);
    }
    return hole;
  }

  /** Cuts a step down to a bound, in whole granules, but never below the request. */
  private long atMost(long bound, long step, long size) {
    return Math.max(size, Align.down(Math.min(bound, step), granule()));
  }

  private @Nullable Piece grow(long step, long size, long alignment) {
    Region region = context.allocate(step, Math.max(alignment, granule()));
    if (region == null) {
      return null;
    }
    reserved += step;
    Heap heap = heapFor(size);
    return heap.add(new Extent(heap, region));
  }

  /** Chooses the size of the next segment. */
  interface Growth {
    /** Returns the size wanted for a request, when the placer holds {@code reserved} bytes. */
    long step(long size, long reserved);
  }
}
