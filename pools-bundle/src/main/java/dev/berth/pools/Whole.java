package dev.berth.pools;

import dev.berth.spi.Block;
import dev.berth.spi.Region;

/** A block that is all of its region. Compared by identity. */
final class Whole implements Block {
  private final Region region;
  private final Layout layout;

  Whole(Region region, Layout layout) {
    this.region = region;
    this.layout = layout;
  }

  @Override
  public Region region() {
    return region;
  }

  @Override
  public long offset() {
    return 0;
  }

  @Override
  public long size() {
    return layout.size();
  }

  Layout layout() {
    return layout;
  }

  /** What a region was asked for with. */
  record Layout(long size, long alignment) {}
}
