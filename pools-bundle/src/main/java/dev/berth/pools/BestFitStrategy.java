package dev.berth.pools;

import dev.berth.spi.Option;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;

/** Splits and merges inside large blocks taken from the device. Any thread may use it. */
public class BestFitStrategy extends BuiltInStrategy {
  private static final long GRANULE = 512;

  private static final Option<Long> UNIT =
      Option.size("unit", 1L << 30, "how much the pool takes from the device at a time")
          .where(unit -> unit >= GRANULE, "512 bytes or more");

  /** Creates the strategy. */
  public BestFitStrategy() {
    super("best-fit", "Best fit inside large blocks, split and merged in steps of 512 bytes", UNIT);
  }

  @Override
  public final Placer create(PlacerContext context) {
    long unit = context.option(UNIT);
    long granule = Math.max(GRANULE, context.alignment());
    return new SegmentPlacer(
        context, granule, /* cached= */ false, (size, _) -> Math.max(size, unit));
  }
}
