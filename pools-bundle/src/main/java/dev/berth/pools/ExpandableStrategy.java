package dev.berth.pools;

import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.VirtualMemory;
import java.util.Optional;

/**
 * The default strategy: exact best fit in an address range whose pages are mapped as needed, or in
 * segments on a device without virtual memory. Any thread may use it.
 */
public class ExpandableStrategy extends BuiltInStrategy {
  private static final long LEAST_SEGMENT = 2L << 20;
  private static final long LARGEST_STEP = 256L << 20;

  /** Creates the strategy. */
  public ExpandableStrategy() {
    super("expandable", "Exact best fit in an address range that is backed page by page");
  }

  @Override
  public final Placer create(PlacerContext context) {
    Optional<VirtualMemory> memory = context.virtualMemory();
    return memory.isPresent()
        ? new PagedPlacer(context, memory.get())
        : new SegmentPlacer(
            context, context.alignment(), /* cached= */ true, ExpandableStrategy::segmentSize);
  }

  /** Grows in proportion to the pool, since holes merge only within a segment. */
  private static long segmentSize(long size, long reserved) {
    long step = size <= HeapPlacer.SMALL ? 0 : Math.min(reserved / 8, LARGEST_STEP);
    return Align.up(Math.max(size, step), LEAST_SEGMENT);
  }
}
