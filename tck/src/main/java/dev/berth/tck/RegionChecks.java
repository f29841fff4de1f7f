package dev.berth.tck;

import static dev.berth.tck.DeviceCheck.always;
import static dev.berth.tck.DeviceRig.MIB;
import static dev.berth.tck.DeviceRig.granted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a device says of itself, and how it hands out regions. */
final class RegionChecks {
  static final List<DeviceCheck> ALL =
      List.of(
          always("its name is kind:index", RegionChecks::name),
          always("its figures are possible", RegionChecks::figures),
          always("its capacity does not change", RegionChecks::capacity),
          always("unknown handles and capabilities are empty", RegionChecks::unknowns),
          always("a region has the size asked for", RegionChecks::sizes),
          always("a region has the alignment asked for", RegionChecks::alignments),
          always("regions do not overlap", RegionChecks::disjoint),
          always("a request that is too large gives null", RegionChecks::tooLarge),
          always("freed memory can be allocated again", RegionChecks::reuse),
          always("it respects a host budget that it charges", RegionChecks::budget));

  private static final long[] SIZES = {1, 7, 64, 1000, 4096, 65_537, MIB + 1, 2 * MIB, 3 * MIB - 1};

  private RegionChecks() {}

  private static void name(DeviceRig rig) {
    assertThat(rig.device.name()).matches("[^\\s:,]+:\\d+");
    assertThat(rig.device.description()).isNotNull();
  }

  private static void figures(DeviceRig rig) {
    DeviceAllocator memory = rig.memory;
    assertThat(memory.freeBytes()).as("freeBytes()").isBetween(0L, memory.totalBytes());
    assertThat(memory.largestAllocation()).as("largest").isBetween(1L, memory.totalBytes());
    assertThat(Long.bitCount(memory.alignment())).as("bits set in alignment()").isOne();
  }

  private static void capacity(DeviceRig rig) {
    long before = rig.memory.totalBytes();
    rig.region(4 * MIB);
    assertThat(rig.memory.totalBytes()).isEqualTo(before);
  }

  private static void unknowns(DeviceRig rig) {
    assertThat(rig.memory.nativeHandle("no such handle")).isEmpty();
    assertThat(rig.memory.capability(DeviceRig.class)).isEmpty();
  }

  private static void sizes(DeviceRig rig) {
    for (long size : SIZES) {
      assertThat(rig.region(size).size()).isEqualTo(size);
    }
  }

  private static void alignments(DeviceRig rig) {
    for (long alignment = rig.memory.alignment(); alignment <= 4 * MIB; alignment *= 2) {
      for (long size : new long[] {1, 1000, 2 * MIB + 1}) {
        assertThat(rig.region(size, alignment).address() % alignment)
            .as("the address of %d bytes, modulo %d", size, alignment)
            .isZero();
      }
    }
  }

  private static void disjoint(DeviceRig rig) {
    List<Region> regions = new ArrayList<>();
    for (int i = 0; i < 3 * SIZES.length; i++) {
      regions.add(rig.region(SIZES[i % SIZES.length]));
    }
    regions.removeIf(region -> region.address() == 0);
    regions.sort(Comparator.comparing(Region::address, Long::compareUnsigned));
    for (int i = 1; i < regions.size(); i++) {
      Region lower = regions.get(i - 1);
      assertThat(regions.get(i).address() - lower.address())
          .as("the distance to the next region")
          .isGreaterThanOrEqualTo(lower.size());
    }
  }

  private static void tooLarge(DeviceRig rig) {
    DeviceAllocator memory = rig.memory;
    long largest = Math.min(memory.largestAllocation(), Long.MAX_VALUE - 1);
    // The second is a small size to a driver that takes 32 bits.
    for (long size :
        new long[] {largest + 1, Math.max(largest + 1, (largest | 0xFFFFFFFFL) + 65)}) {
      assertThat(memory.allocate(size, memory.alignment())).as("%d bytes", size).isNull();
    }
    rig.region(MIB);
  }

  private static void reuse(DeviceRig rig) {
    DeviceAllocator memory = rig.memory;
    long size = Math.min(memory.largestAllocation(), Math.max(64 * MIB, memory.freeBytes() / 64));
    for (long round = Math.min(memory.totalBytes() / size, 1024) + 1; round >= 0; round--) {
      memory.free(granted(memory.allocate(size, memory.alignment()), size));
    }
  }

  private static void budget(DeviceRig rig) {
    long before = rig.budget.taken();
    rig.region(4 * MIB);
    if (rig.budget.taken() > before) {
      rig.budget.refuseFromNowOn();
      assertThat(rig.memory.allocate(32 * MIB, rig.memory.alignment())).isNull();
    }
  }
}
