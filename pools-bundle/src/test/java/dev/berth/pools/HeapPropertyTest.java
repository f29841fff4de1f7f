package dev.berth.pools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.spi.Region;
import dev.berth.tck.ModelContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The heap against a model that finds the gaps between the live blocks by sorting them. */
class HeapPropertyTest {
  private static final long MIB = 1 << 20;
  private static final long PAGE = 2 * MIB;

  private record Gap(Region region, int rank, long offset, long size) {}

  @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
  void bestFitTakesTheSmallestGapAndOfEqualsTheLowest(@ForAll long seed) {
    Random random = new Random(seed);
    long grain = 512L << (8 * random.nextInt(3));
    ModelContext device =
        ModelContext.flat(1L << 50).withOption("unit", Long.toString(8192 * grain));
    Placer placer = new BestFitStrategy().create(device);
    List<Block> live = new ArrayList<>();
    // Few sizes make many equal gaps. Large ones that differ by a granule share a bin.
    int sizes = 2 << random.nextInt(11);
    for (int step = 0; step < 1500; step++) {
      if (random.nextInt(step < 1000 ? 400 : 100) < live.size()) {
        placer.free(live.remove(random.nextInt(live.size())));
        continue;
      }
      long size = grain * (1 + random.nextInt(sizes)) + 512L * random.nextInt(2);
      List<Region> before = device.regions();
      Optional<Gap> best =
          gaps(before, live).stream()
              .filter(gap -> gap.size >= size)
              .min(Comparator.comparingLong(Gap::size).thenComparingInt(Gap::rank));
      Block block = placer.place(size, 64);
      live.add(block);
      assertThat(block.size()).isEqualTo(size);
      assertThat(block.offset()).isEqualTo(best.map(Gap::offset).orElse(0L));
      assertThat(block.region()).isSameAs(best.map(Gap::region).orElse(device.regions().getLast()));
      assertThat(device.regions()).hasSize(before.size() + (best.isPresent() ? 0 : 1));
    }
  }

  @Property(tries = 40, seed = "2", shrinking = ShrinkingMode.OFF)
  void expandableFailsOnlyIfNoGapWouldDoWithEveryIdlePageUnmapped(@ForAll long seed) {
    Random random = new Random(seed);
    int pages = 4 + random.nextInt(28);
    ModelContext device = ModelContext.paged(pages * PAGE);
    Placer placer = new ExpandableStrategy().create(device);
    List<Block> live = new ArrayList<>();
    int refusals = 0;
    for (int step = 0; step < 600; step++) {
      if (!live.isEmpty() && random.nextInt(5) < 2) {
        placer.free(live.remove(random.nextInt(live.size())));
        continue;
      }
      long size = 64 * (1 + random.nextLong(1L << (8 + random.nextInt(11))));
      Block block = placer.place(size, 64);
      if (block != null) {
        live.add(block);
        continue;
      }
      refusals++;
      Set<List<Object>> busy = new HashSet<>();
      live.forEach(other -> busy.addAll(pagesOf(other.region(), other.offset(), other.size())));
      for (Gap gap : gaps(device.regions(), live)) {
        for (long at = gap.offset; at + size <= gap.offset + gap.size; at += PAGE / 4) {
          long added =
              pagesOf(gap.region, at, size).stream().filter(page -> !busy.contains(page)).count();
          assertThat(busy.size() + added).isGreaterThan(pages);
        }
      }
    }
    assertThat(refusals).isPositive();
  }

  @Property(tries = 30, seed = "3", shrinking = ShrinkingMode.OFF)
  void afterATrimExactlyThePagesThatBlocksTouchAreMapped(@ForAll long seed) {
    Random random = new Random(seed);
    ModelContext device = ModelContext.paged(1L << 36);
    Placer placer = new ExpandableStrategy().create(device);
    List<Block> live = new ArrayList<>();
    for (int step = 0; step < 500; step++) {
      if (random.nextInt(100) < live.size()) {
        placer.free(live.remove(random.nextInt(live.size())));
      } else {
        long size = 1 + random.nextLong(1L << random.nextInt(28));
        live.add(placer.place(size, 64L << (random.nextInt(3) * random.nextInt(10))));
      }
      if (step % 20 == 0) {
        placer.trim(Long.MAX_VALUE);
        Set<List<Object>> busy = new HashSet<>();
        live.forEach(block -> busy.addAll(pagesOf(block.region(), block.offset(), block.size())));
        assertThat(device.reservedBytes()).isEqualTo(busy.size() * PAGE);
      }
    }
  }

  private static List<List<Object>> pagesOf(Region region, long offset, long size) {
    return LongStream.rangeClosed(offset / PAGE, (offset + size - 1) / PAGE)
        .mapToObj(page -> List.<Object>of(region, page))
        .toList();
  }

  private static List<Gap> gaps(List<Region> regions, List<Block> live) {
    List<Block> sorted = live.stream().sorted(Comparator.comparingLong(Block::offset)).toList();
    List<Gap> gaps = new ArrayList<>();
    for (int rank = 0; rank < regions.size(); rank++) {
      Region region = regions.get(rank);
      long end = 0;
      for (Block block : sorted) {
        if (block.region().equals(region)) {
          assertThat(block.offset() >= end).as("no overlap").isTrue();
          gaps.add(new Gap(region, rank, end, block.offset() - end));
          end = block.offset() + block.size();
        }
      }
      gaps.add(new Gap(region, rank, end, region.size() - end));
    }
    return gaps;
  }
}
