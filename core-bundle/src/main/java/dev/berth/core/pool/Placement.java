package dev.berth.core.pool;

import static java.util.Objects.requireNonNull;

import dev.berth.BerthException;
import dev.berth.Sizes;
import dev.berth.core.plugin.Plugin;
import dev.berth.core.report.Log;
import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.spi.PoolStrategy;
import dev.berth.spi.Region;
import dev.berth.spi.Splitting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A strategy's placer, whose failures are reported by name, and the table of the blocks that it has
 * out. Guarded by the heap's lock.
 */
final class Placement {
  private final Heap heap;
  private final Plugin strategy;
  private final Placer placer;
  private final @Nullable Splitting splitting;
  private final Habits habits;
  private final long leastAlignment;

  /** Slots are reused where they lie, so that a free costs no store of a reference. */
  private @Nullable Extent[] table = new Extent[64];

  /** A permutation of the slots: the first {@link #count} are in use. */
  private int[] slots = IntStream.range(0, table.length).toArray();

  private int count;

  /** A block that several extents of a group lie in, and that goes with the last of them. */
  private static final class Shared implements Block {
    private final Block block;
    private int users;

    Shared(Block block, int users) {
      this.block = block;
      this.users = users;
    }

    @Override
    public Region region() {
      return block.region();
    }

    @Override
    public long offset() {
      return block.offset();
    }

    @Override
    public long size() {
      return block.size();
    }
  }

  Placement(Heap heap, Plugin strategy, Meter meter) {
    this.heap = heap;
    this.strategy = strategy;
    this.leastAlignment = meter.alignment();
    try {
      this.placer = ((PoolStrategy) strategy.service()).create(meter);
      this.splitting = placer.capability(Splitting.class).orElse(null);
      this.habits =
          new Habits(
              placer.allowsCaching(),
              placer.needsZeroing(),
              Math.max(leastAlignment, splitting == null ? 1 : splitting.granule()),
              placer.largestBlock(),
              placer.largestReserve());
    } catch (RuntimeException | LinkageError | AssertionError e) {
      meter.close();
      throw blame(strategy, "create a placer", e);
    }
  }

  Habits habits() {
    return habits;
  }

  boolean isEmpty() {
    return count == 0;
  }

  List<Extent> extents() {
    return Arrays.stream(table).filter(Objects::nonNull).toList();
  }

  @Nullable Extent place(long size, long alignment) {
    try {
      Block block = placeBlock(size, alignment);
      return block == null ? null : enter(block, block.offset(), block.size());
    } catch (RuntimeException | LinkageError | AssertionError e) {
      throw blame(strategy, "place " + Sizes.format(size), e);
    }
  }

  @Nullable List<Extent> place(Demand demand) {
    try {
      Block block = placeBlock(demand.span(), demand.alignment());
      return block == null ? null : divide(block, demand.offsets());
    } catch (RuntimeException | LinkageError | AssertionError e) {
      throw blame(strategy, "place " + Sizes.format(demand.span()), e);
    }
  }

  /** The extent leaves the table whatever the placer does; the meter knows the memory. */
  void free(Extent extent) {
    table[extent.slot] = null;
    slots[--count] = extent.slot;
    Block block = extent.block();
    if (block instanceof Shared shared) {
      if (--shared.users > 0) {
        return;
      }
      block = shared.block;
    }
    try {
      placer.free(block);
    } catch (RuntimeException | LinkageError | AssertionError e) {
      report("free a block", e);
    }
  }

  void trim(long bytes) {
    try {
      placer.trim(bytes);
    } catch (RuntimeException | LinkageError | AssertionError e) {
      report("give memory back", e);
    }
  }

  void close() {
    try {
      placer.close();
    } catch (RuntimeException | LinkageError | AssertionError e) {
      report("close", e);
    }
  }

  private @Nullable Block placeBlock(long size, long requestedAlignment) {
    long alignment = Math.max(requestedAlignment, leastAlignment);
    Block block = placer.place(size, alignment);
    if (block != null && !isSound(block, size, alignment)) {
      String wrong = block.size() + " bytes at offset " + block.offset();
      placer.free(block);
      throw new IllegalStateException(
          "it gave " + wrong + ", which is too small, misaligned or outside the region");
    }
    return block;
  }

  private static boolean isSound(Block block, long size, long alignment) {
    Region region = block.region();
    return block.size() >= size
        && block.offset() >= 0
        && block.size() <= region.size() - block.offset()
        && ((region.address() + block.offset()) & (alignment - 1)) == 0;
  }

  private List<Extent> divide(Block whole, List<Long> offsets) {
    long base = whole.offset();
    long end = whole.size();
    boolean splits =
        splitting != null && offsets.stream().allMatch(offset -> offset % habits.granule() == 0);
    Shared shared = new Shared(whole, offsets.size());
    List<Block> blocks = new ArrayList<>(List.of(splits ? whole : shared));
    for (int i = 1; i < offsets.size(); i++) {
      long step = offsets.get(i) - offsets.get(i - 1);
      blocks.add(splits ? requireNonNull(splitting).split(blocks.getLast(), step) : shared);
    }
    List<Extent> extents = new ArrayList<>();
    for (int i = 0; i < offsets.size(); i++) {
      long size = (i + 1 < offsets.size() ? offsets.get(i + 1) : end) - offsets.get(i);
      extents.add(enter(blocks.get(i), base + offsets.get(i), size));
    }
    return extents;
  }

  private Extent enter(Block block, long start, long size) {
    if (count == table.length) {
      table = Arrays.copyOf(table, 2 * count);
      slots = IntStream.range(0, table.length).toArray();
    }
    Extent extent = new Extent(heap, block, start, size);
    extent.slot = slots[count++];
    table[extent.slot] = extent;
    return extent;
  }

  private void report(String what, Throwable failure) {
    Log.warn(String.valueOf(blame(strategy, what, failure).getMessage()));
  }

  /** A device's failure passes through the placer, and has its name already. */
  private static BerthException blame(Plugin strategy, String what, Throwable failure) {
    return failure instanceof BerthException named
        ? named
        : new BerthException(
            "Strategy " + strategy + " failed to " + what + ": " + failure, failure);
  }
}
