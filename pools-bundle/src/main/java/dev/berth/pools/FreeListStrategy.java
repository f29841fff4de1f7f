package dev.berth.pools;

import dev.berth.Allocator;
import dev.berth.Request;
import dev.berth.spi.Option;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;

/** Reuses whole blocks for requests within a ratio of their size. Any thread may use it. */
public class FreeListStrategy extends BuiltInStrategy {
  private static final Option<Integer> SHIFT =
      Option.integer("shift", 6, 0, 63, "a request may reuse a block up to 2^shift times its size");

  private static final Option<Long> ALIGNMENT =
      Option.size("alignment", 32, "the alignment that every block has at least")
          .where(
              bytes -> Long.bitCount(bytes) == 1 && bytes <= Request.MAX_ALIGNMENT,
              "a power of two up to 1 GiB");

  private static final Option<Long> MAX_ALLOCATION =
      Option.size("max-allocation", Allocator.UNLIMITED, "the largest single allocation");

  private static final Option<Long> MAX_TOTAL =
      Option.size("max-total", Allocator.UNLIMITED, "the most that all blocks may add up to");

  /** Creates the strategy. */
  public FreeListStrategy() {
    super(
        "free-list",
        "Reuses the smallest whole block within a ratio of the request",
        SHIFT,
        ALIGNMENT,
        MAX_ALLOCATION,
        MAX_TOTAL);
  }

  @Override
  public final Placer create(PlacerContext context) {
    return new FreeListPlacer(
        context,
        context.option(SHIFT),
        context.option(ALIGNMENT),
        context.option(MAX_ALLOCATION),
        context.option(MAX_TOTAL));
  }
}
