package dev.berth.tck;

import static dev.berth.tck.ModelContext.ALIGNMENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Block;
import dev.berth.spi.Option;
import dev.berth.spi.Splitting;
import dev.berth.tck.StrategyCheck.Bench;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The rules for strategies. {@link PlacerRig} and {@link ModelContext} check every call besides.
 */
final class StrategyChecks {
  private static final long MIB = 1 << 20;
  private static final long SMALL_DEVICE = 64 * MIB;
  private static final long LARGE_DEVICE = 64L << 30;

  static final List<StrategyCheck> ALL =
      List.of(
          new StrategyCheck("its name and options can be typed", StrategyChecks::names),
          new StrategyCheck("a block is as large as was asked", StrategyChecks::sizes),
          new StrategyCheck("a block is aligned as was asked", StrategyChecks::alignments),
          new StrategyCheck("live blocks never overlap or change", StrategyChecks::churn),
          new StrategyCheck("a loop does not grow the pool", StrategyChecks::loop),
          new StrategyCheck("trim leaves live blocks their memory", StrategyChecks::trimAroundLive),
          new StrategyCheck("trim gives back what was asked for", StrategyChecks::trimIdle),
          new StrategyCheck("close gives everything back", StrategyChecks::close),
          new StrategyCheck("a full device is answered with null", StrategyChecks::full),
          new StrategyCheck("idle memory goes before a refusal", StrategyChecks::giveBack),
          new StrategyCheck("it grows by less before a refusal", StrategyChecks::growByLess),
          new StrategyCheck("a device that throws leaves the books right", StrategyChecks::faults),
          new StrategyCheck("the parts of a split block are freed apart", StrategyChecks::split));

  private StrategyChecks() {}

  private static void names(Bench bench) {
    // On the command line, commas separate strategies, "all" means each, and "=" ends a key.
    assertThat(bench.strategy().name()).matches("[^\\s,]+").isNotEqualTo("all");
    assertThat(bench.strategy().options())
        .extracting(Option::key)
        .doesNotHaveDuplicates()
        .allMatch(key -> key.matches("[^\\s=]+"));
  }

  private static void sizes(Bench bench) {
    PlacerRig rig = bench.on(LARGE_DEVICE);
    for (long power = 2; power < 64 * MIB; power *= 2) {
      for (long size = power - 1; size <= power + 1; size++) {
        rig.free(rig.place(size));
        rig.place(size);
      }
    }
  }

  private static void alignments(Bench bench) {
    PlacerRig rig = bench.on(LARGE_DEVICE);
    for (long alignment = ALIGNMENT; alignment <= 4 * MIB; alignment *= 2) {
      for (long size : new long[] {100, MIB + 100}) {
        rig.place(size);
        rig.free(rig.place(size));
        rig.place(size, alignment);
      }
    }
  }

  private static void churn(Bench bench) {
    for (long capacity : new long[] {LARGE_DEVICE, 16 * MIB, 11 * MIB + 1000}) {
      PlacerRig rig = bench.on(capacity);
      var random = new SplittableRandom(capacity);
      for (int step = 0; step < 3000; step++) {
        rig.step(random);
      }
      rig.freeAll();
    }
  }

  private static void loop(Bench bench) {
    PlacerRig rig = bench.on(LARGE_DEVICE);
    long warm = 0;
    for (int round = 0; round < 200; round++) {
      List<Block> blocks = List.of(rig.place(100), rig.place(MIB), rig.place(20 * MIB));
      if (round == 100) {
        warm = rig.device.reservedBytes();
      } else if (round > 100) {
        assertThat(rig.device.reservedBytes()).as("reserved bytes").isLessThanOrEqualTo(warm);
      }
      blocks.forEach(rig::free);
    }
  }

  private static void trimAroundLive(Bench bench) {
    PlacerRig rig = bench.on(LARGE_DEVICE);
    var random = new SplittableRandom(1);
    for (int step = 0; step < 1000; step++) {
      rig.step(random);
      if (step % 10 == 0) {
        rig.placer.trim(random.nextBoolean() ? Long.MAX_VALUE : random.nextLong(1, 8 * MIB));
        rig.checkBlocksAreBacked();
      }
    }
  }

  private static void trimIdle(Bench bench) {
    PlacerRig rig = bench.on(SMALL_DEVICE);
    rig.place(100);
    rig.fill(3 * MIB);
    rig.freeAll();
    long idle = rig.device.reservedBytes();
    rig.placer.trim(10 * MIB);
    assertThat(rig.device.reservedBytes()).isLessThanOrEqualTo(Math.max(0, idle - 10 * MIB));
    rig.placer.trim(Long.MAX_VALUE);
    assertThat(rig.device.reservedBytes()).as("reserved bytes after a full trim").isZero();
    rig.place(MIB);
  }

  private static void close(Bench bench) {
    bench.on(SMALL_DEVICE).finish();
    PlacerRig rig = bench.on(SMALL_DEVICE);
    var random = new SplittableRandom(2);
    for (int step = 0; step < 500; step++) {
      rig.step(random);
    }
    rig.finish();
  }

  private static void full(Bench bench) {
    PlacerRig rig = bench.on(SMALL_DEVICE);
    assertThat(rig.tryPlace(1L << 44, ALIGNMENT)).isNull();
    List<Block> blocks = rig.fill(MIB);
    assertThat(blocks).as("the blocks of 1 MiB in 64 MiB").hasSizeGreaterThanOrEqualTo(32);
    rig.free(blocks.getFirst());
    rig.place(MIB);
  }

  private static void giveBack(Bench bench) {
    PlacerRig rig = bench.on(SMALL_DEVICE);
    for (long size : new long[] {32 << 10, 32 * MIB, MIB, 5 * MIB, SMALL_DEVICE}) {
      rig.place(size);
      rig.fill(size);
      rig.freeAll();
    }
  }

  private static void growByLess(Bench bench) {
    for (ModelContext device :
        List.of(
            bench.device(LARGE_DEVICE).grantingAtMost(2 * MIB),
            bench.device(LARGE_DEVICE).allocatingAtMost(2 * MIB))) {
      PlacerRig rig = bench.on(device);
      for (int i = 0; i < 100; i++) {
        rig.place(2 * MIB);
        rig.place(100);
      }
    }
    bench.on(MIB).place(MIB / 2);
  }

  /**
   * Repeats one piece of work, with the device failing at its first call, its second, and so on.
   */
  private static void faults(Bench bench) {
    boolean failed = true;
    for (int call = 0; failed; call++) {
      PlacerRig rig = bench.on(12 * MIB);
      rig.device.failAfter(call);
      failed = false;
      var random = new SplittableRandom(3);
      for (int step = 0; step < 150; step++) {
        try {
          rig.step(random);
          if (step % 25 == 24) {
            rig.placer.trim(Long.MAX_VALUE);
          }
        } catch (ModelContext.Fault _) {
          failed = true;
          rig.checkBlocksAreBacked();
        }
      }
      rig.device.failAfter(-1);
      rig.finish();
    }
  }

  private static void split(Bench bench) {
    PlacerRig rig = bench.on(SMALL_DEVICE);
    Splitting splitting = rig.placer.capability(Splitting.class).orElse(null);
    if (splitting == null) {
      return;
    }
    assertThat(Long.bitCount(splitting.granule())).as("the bits set in the granule").isOne();
    long unit = Math.max(splitting.granule(), ALIGNMENT);
    Block first = rig.place(8 * MIB + 2 * unit);
    Block middle = rig.split(splitting, first, unit);
    Block last = rig.split(splitting, middle, 4 * MIB);
    rig.free(middle);
    rig.placer.trim(Long.MAX_VALUE);
    rig.fill(MIB);
    rig.free(first);
    rig.placer.trim(Long.MAX_VALUE);
    rig.free(last);
    rig.finish();
  }
}
