package dev.berth.pools;

import dev.berth.spi.Option;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;

/** Caches freed blocks by exact size and alignment, and zeroes them. Any thread may use it. */
public class LruStrategy extends BuiltInStrategy {
  private static final Option<Integer> LAYOUTS =
      Option.integer(
          "layouts", 100, 1, Integer.MAX_VALUE, "how many pairs of size and alignment are cached");

  /** Creates the strategy. */
  public LruStrategy() {
    super("lru", "Caches blocks by exact size and alignment, and zeroes them on reuse", LAYOUTS);
  }

  @Override
  public final Placer create(PlacerContext context) {
    return new LruPlacer(context, context.option(LAYOUTS));
  }
}
