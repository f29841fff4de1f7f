package dev.berth.pools;

import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;

/** Pools nothing, for debugging and as a baseline. Any thread may use it. */
public class DirectStrategy extends BuiltInStrategy {
  /** Creates the strategy. */
  public DirectStrategy() {
    super("direct", "No pooling: each buffer is one allocation from the device");
  }

  @Override
  public final Placer create(PlacerContext context) {
    return new DirectPlacer(context);
  }
}
