package dev.berth.pools;

import dev.berth.pools.Whole.Layout;
import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.Region;
import org.jspecify.annotations.Nullable;

/** Passes every request and every release straight to the device. */
final class DirectPlacer implements Placer {
  private final PlacerContext context;

  DirectPlacer(PlacerContext context) {
    this.context = context;
  }

  @Override
  public @Nullable Block place(long size, long alignment) {
    Region region = context.allocate(size, alignment);
    return region == null ? null : new Whole(region, new Layout(size, alignment));
  }

  @Override
  public void free(Block block) {
    context.free(block.region());
  }

  @Override
  public void trim(long bytes) {}

  @Override
  public void close() {}
}
