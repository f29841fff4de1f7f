package dev.berth.tck;

import dev.berth.spi.Block;
import dev.berth.spi.Option;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.PoolStrategy;
import dev.berth.spi.Region;
import dev.berth.spi.Splitting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A small strategy that caches whole regions, with at most one fault built in. */
class FlawedStrategy implements PoolStrategy {
  enum Fault {
    NAME_WITH_COMMA("its name and options can be typed"),
    OPTION_TWICE("its name and options can be typed"),
    ROUNDS_DOWN("a block is as large as was asked"),
    REUSES_MISALIGNED("a block is aligned as was asked"),
    HANDS_OUT_TWICE("live blocks never overlap or change"),
    NEVER_REUSES("a loop does not grow the pool"),
    TRIMS_LIVE("trim leaves live blocks their memory"),
    TRIMS_ONE("trim gives back what was asked for"),
    KEEPS_AT_CLOSE("close gives everything back"),
    THROWS_WHEN_FULL("a full device is answered with null"),
    HOARDS("idle memory goes before a refusal"),
    GROWS_BY_4_MIB("it grows by less before a refusal"),
    FORGETS_BEFORE_FREEING("a device that throws leaves the books right"),
    SPLITS_WITH_OVERLAP("the parts of a split block are freed apart"),
    FREES_WITH_FIRST_PART("the parts of a split block are freed apart");

    final String rule;

    Fault(String rule) {
      this.rule = rule;
    }
  }

  private final Fault fault;

  /** With null, the strategy is sound. */
  FlawedStrategy(Fault fault) {
    this.fault = fault;
  }

  @Override
  public String name() {
    return fault == Fault.NAME_WITH_COMMA ? "a,b" : "flawed";
  }

  @Override
  public List<Option<?>> options() {
    Option<?> option = Option.flag("x", false, "");
    return fault == Fault.OPTION_TWICE ? List.of(option, option) : List.of(option);
  }

  @Override
  public Placer create(PlacerContext context) {
    return new Cache(context);
  }

  private static final class Part implements Block {
    private final Region region;
    private final long offset;
    private long size;

    Part(Region region, long offset, long size) {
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

  private final class Cache implements Placer, Splitting {
    private final PlacerContext context;
    private final List<Region> idle = new ArrayList<>();
    private final Map<Region, Integer> liveParts = new HashMap<>();

    Cache(PlacerContext context) {
      this.context = context;
    }

    @Override
    public Block place(long size, long alignment) {
      long rounded =
          switch (fault) {
            case ROUNDS_DOWN -> Math.max(64, size & -64);
            case GROWS_BY_4_MIB -> Math.max(size, 4 << 20);
            case null, default -> (size + 63) & -64;
          };
      Region region = reuse(rounded, alignment);
      if (region == null) {
        region = context.allocate(rounded, alignment);
      }
      if (region == null && fault != Fault.HOARDS) {
        trim(Long.MAX_VALUE);
        region = context.allocate(rounded, alignment);
      }
      if (region == null && fault == Fault.THROWS_WHEN_FULL) {
        throw new IllegalStateException("full");
      }
      if (region == null) {
        return null;
      }
      liveParts.put(region, 1);
      return new Part(region, 0, rounded);
    }

    private Region reuse(long size, long alignment) {
      for (Region region : fault == Fault.NEVER_REUSES ? List.<Region>of() : idle) {
        if (region.size() == size
            && (region.address() % alignment == 0 || fault == Fault.REUSES_MISALIGNED)) {
          if (fault != Fault.HANDS_OUT_TWICE) {
            idle.remove(region);
          }
          return region;
        }
      }
      return null;
    }

    @Override
    public void free(Block block) {
      if (liveParts.merge(block.region(), -1, Integer::sum) == 0
          || (fault == Fault.FREES_WITH_FIRST_PART && block.offset() == 0)) {
        liveParts.remove(block.region());
        idle.add(block.region());
      }
    }

    @Override
    public void trim(long bytes) {
      if (fault == Fault.TRIMS_LIVE) {
        liveParts.keySet().forEach(context::free);
      }
      while (!idle.isEmpty()) {
        if (fault == Fault.FORGETS_BEFORE_FREEING) {
          context.free(idle.removeLast());
        } else {
          context.free(idle.getLast());
          idle.removeLast();
        }
        if (fault == Fault.TRIMS_ONE) {
          return;
        }
      }
    }

    @Override
    public long granule() {
      return 64;
    }

    @Override
    public Block split(Block block, long size) {
      Part part = (Part) block;
      Part rest = new Part(part.region, part.offset + size, part.size - size);
      if (fault != Fault.SPLITS_WITH_OVERLAP) {
        part.size = size;
      }
      liveParts.merge(part.region, 1, Integer::sum);
      return rest;
    }

    @Override
    public void close() {
      if (fault != Fault.KEEPS_AT_CLOSE) {
        trim(Long.MAX_VALUE);
      }
    }
  }
}
