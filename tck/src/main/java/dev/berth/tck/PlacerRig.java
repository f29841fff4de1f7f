package dev.berth.tck;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.spi.Region;
import dev.berth.spi.Splitting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Calls a placer as the core would, and checks each block that it hands out. */
final class PlacerRig {
  final Placer placer;
  final ModelContext device;

  /** The live blocks by address. The model gives each region addresses of its own. */
  private final NavigableMap<Long, Placed> live = new TreeMap<>();

  PlacerRig(Placer placer, ModelContext device) {
    this.placer = placer;
    this.device = device;
  }

  @Nullable Block tryPlace(long size, long alignment) {
    Block block = placer.place(size, alignment);
    if (block != null) {
      require(block.size() >= size, "is smaller than the " + size + " bytes asked for", block);
      require(address(block) % alignment == 0, "is not aligned to " + alignment, block);
      admit(block);
    }
    return block;
  }

  Block place(long size, long alignment) {
    Block block = tryPlace(size, alignment);
    assertThat(block)
        .as("%d bytes, with %d of %d reserved", size, device.reservedBytes(), device.totalBytes())
        .isNotNull();
    return requireNonNull(block);
  }

  Block place(long size) {
    return place(size, ModelContext.ALIGNMENT);
  }

  /** Places blocks of one size until the placer refuses, and returns them. */
  List<Block> fill(long size) {
    List<Block> blocks = new ArrayList<>();
    for (Block block; (block = tryPlace(size, ModelContext.ALIGNMENT)) != null; ) {
      blocks.add(block);
    }
    return blocks;
  }

  Block split(Splitting splitting, Block block, long size) {
    Placed whole = requireNonNull(live.remove(address(block)));
    Block rest = splitting.split(block, size);
    assertThat(List.of(Placed.of(block), Placed.of(rest)))
        .as("the two parts")
        .containsExactly(
            new Placed(block, whole.region, whole.offset, size),
            new Placed(rest, whole.region, whole.offset + size, whole.size - size));
    admit(block);
    admit(rest);
    return rest;
  }

  void free(Block block) {
    long address = address(block);
    require(Placed.of(block).equals(live.get(address)), "has changed while it was live", block);
    require(device.backs(block), "has lost its memory", block);
    placer.free(block);
    live.remove(address);
  }

  void freeAll() {
    blocks().forEach(this::free);
  }

  List<Block> blocks() {
    return live.values().stream().map(Placed::block).toList();
  }

  /** Frees a block or places one, of a log-uniform size up to 8 MiB. A refusal is no fault. */
  void step(RandomGenerator random) {
    if (random.nextInt(64) < live.size()) {
      free(blocks().get(random.nextInt(live.size())));
    } else {
      long size = random.nextLong(1L << random.nextInt(24)) + 1;
      // Half of the sizes recur, so that caches are hit.
      tryPlace(
          random.nextBoolean() ? size : Long.highestOneBit(size),
          ModelContext.ALIGNMENT << (random.nextInt(8) == 0 ? random.nextInt(17) : 0));
    }
  }

  void checkBlocksAreBacked() {
    blocks().forEach(block -> require(device.backs(block), "has lost its memory", block));
  }

  /** Frees what is live, closes the placer, and checks that the device has everything back. */
  void finish() {
    freeAll();
    placer.close();
    assertThat(device.regions()).as("the regions still out after close").isEmpty();
  }

  private void admit(Block block) {
    require(device.backs(block), "has no memory behind it", block);
    Map.Entry<Long, Placed> below = live.lowerEntry(address(block) + block.size());
    require(
        below == null || below.getKey() + below.getValue().size <= address(block),
        "overlaps a live block",
        block);
    live.put(address(block), Placed.of(block));
  }

  private static long address(Block block) {
    return block.region().address() + block.offset();
  }

  private static void require(boolean right, String fault, Block block) {
    if (!right) {
      throw new AssertionError(
          "The block of %d bytes at 0x%x %s".formatted(block.size(), address(block), fault));
    }
  }

  /** A block as it was when it was placed. */
  private record Placed(Block block, Region region, long offset, long size) {
    static Placed of(Block block) {
      return new Placed(block, block.region(), block.offset(), block.size());
    }
  }
}
