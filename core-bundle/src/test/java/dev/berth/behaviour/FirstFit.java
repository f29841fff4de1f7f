package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Block;
import dev.berth.spi.Option;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.PoolStrategy;
import dev.berth.spi.Region;
import dev.berth.spi.Splitting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The plainest strategy that splits and merges: the first gap that fits, in regions of one unit.
 */
final class FirstFit implements PoolStrategy {
  static final Option<Long> UNIT = Option.size("unit", 1 << 20, "what the pool grows by");

  /** Is told of each placing, and may throw or block. */
  volatile Runnable hook = () -> {};

  final AtomicInteger openPlacers = new AtomicInteger();

  private static final class Piece implements Block {
    final Region region;
    final long offset;
    long size;

    Piece(Region region, long offset, long size) {
      this.region = region;
      this.offset = offset;
      this.size = size;
    }

    @Override
    public Region region() {
      return region;
    }

    @Override
    public long offset() {
      return offset;
    }

    @Override
    public long size() {
      return size;
    }
  }

  @Override
  public String name() {
    return "first-fit";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(UNIT);
  }

  @Override
  public Placer create(PlacerContext context) {
    openPlacers.incrementAndGet();
    return new Gaps(context);
  }

  private final class Gaps implements Placer, Splitting {
    private final PlacerContext context;
    private final Map<Region, TreeMap<Long, Piece>> regions = new LinkedHashMap<>();

    Gaps(PlacerContext context) {
      this.context = context;
    }

    @Override
    public Block place(long requested, long alignment) {
      hook.run();
      long size = (requested + 63) & -64;
      for (Region region : regions.keySet()) {
        Block block = placeIn(region, size, alignment);
        if (block != null) {
          return block;
        }
      }
      long unit = Math.min(context.option(UNIT), context.availableBytes());
      Region region = context.allocate(Math.max(size, unit), alignment);
      if (region == null) {
        return null;
      }
      regions.put(region, new TreeMap<>());
      return placeIn(region, size, alignment);
    }

    private Block placeIn(Region region, long size, long alignment) {
      long start = -region.address() & (alignment - 1);
      for (Piece next : regions.get(region).values()) {
        if (start + size <= next.offset) {
          break;
        }
        long end = next.offset + next.size;
        start = end + (-(region.address() + end) & (alignment - 1));
      }
      return start + size <= region.size() ? enter(region, start, size) : null;
    }

    private Block enter(Region region, long offset, long size) {
      Piece piece = new Piece(region, offset, size);
      regions.get(region).put(offset, piece);
      return piece;
    }

    @Override
    public void free(Block block) {
      assertThat(regions.get(block.region()).remove(block.offset())).isSameAs(block);
    }

    @Override
    public void trim(long bytes) {
      for (Region region : List.copyOf(regions.keySet())) {
        if (regions.get(region).isEmpty()) {
          context.free(region);
          regions.remove(region);
        }
      }
    }

    @Override
    public boolean allowsCaching() {
      return true;
    }

    @Override
    public long granule() {
      return 64;
    }

    @Override
    public Block split(Block block, long size) {
      Block rest = enter(block.region(), block.offset() + size, block.size() - size);
      ((Piece) block).size = size;
      return rest;
    }

    @Override
    public void close() {
      trim(Long.MAX_VALUE);
      openPlacers.decrementAndGet();
    }
  }
}
