package dev.berth.pools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.tck.ModelContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpandablePlacerTest {
  private static final long KIB = 1 << 10;
  private static final long MIB = 1 << 20;

  private ModelContext device;
  private Placer placer;

  @Test
  void onlyThePagesInUseAreMapped() {
    open(ModelContext.paged(1L << 36));
    place(3 * MIB);
    assertThat(device.reservedBytes()).isEqualTo(4 * MIB);
    place(MIB);
    assertThat(device.reservedBytes()).isEqualTo(4 * MIB);
  }

  @Test
  void aRequestFindsTheHoleThatAnEqualOneLeft() {
    open(ModelContext.paged(1L << 36));
    long odd = 5 * MIB + 64;
    List<Block> blocks = List.of(place(odd + 64), place(MIB), place(odd), place(MIB));
    long offset = blocks.get(2).offset();
    placer.free(blocks.get(0));
    placer.free(blocks.get(2));
    assertThat(place(odd).offset()).isEqualTo(offset);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWarmLoopNeverCallsTheDevice(boolean paged) {
    open(paged ? ModelContext.paged(1L << 36) : ModelContext.flat(1L << 36));
    long calls = 0;
    for (int round = 0; round < 3; round++) {
      calls = device.calls();
      List.of(place(100), place(70 * MIB), place(MIB), place(9 * MIB)).forEach(placer::free);
    }
    assertThat(device.calls()).isEqualTo(calls);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSmallBlockDoesNotSplitALargeHole(boolean paged) {
    open(paged ? ModelContext.paged(64 * MIB) : ModelContext.flat(64 * MIB));
    placer.free(place(48 * MIB));
    place(KIB);
    place(48 * MIB);
    assertThat(device.reservedBytes()).isEqualTo(50 * MIB);
  }

  @Test
  void underPressureSmallAndLargeBlocksShareAPage() {
    open(ModelContext.paged(4 * MIB));
    Block large = place(3 * MIB);
    Block small = place(KIB);
    assertThat(small.region()).isSameAs(large.region());
    placer.free(large);
    placer.free(small);
    place(KIB);
    place(4 * MIB - KIB);
  }

  @Test
  void underPressureOnlyAsManyIdlePagesGoAsAreNeeded() {
    open(ModelContext.paged(64 * MIB));
    Block idle = place(20 * MIB);
    place(22 * MIB);
    placer.free(idle);
    place(24 * MIB);
    assertThat(device.reservedBytes()).isEqualTo(64 * MIB);
  }

  @Test
  void underPressureAMappedHoleBeatsABetterFitThatIsNot() {
    open(ModelContext.paged(16 * MIB));
    Block unmapped = place(4 * MIB);
    place(2 * MIB);
    placer.free(unmapped);
    placer.trim(Long.MAX_VALUE);
    Block mapped = place(8 * MIB);
    place(6 * MIB);
    long offset = mapped.offset();
    placer.free(mapped);
    long calls = device.calls();
    assertThat(place(4 * MIB).offset()).isEqualTo(offset);
    assertThat(device.calls()).as("the one refused call").isEqualTo(calls + 1);
  }

  @Test
  void whatIsLeftUnderACapNeedNotBeAWholePage() {
    open(ModelContext.paged(3 * MIB));
    List.of(place(2 * MIB), place(MIB / 2), place(MIB / 2)).forEach(placer::free);
    placer.free(place(3 * MIB));
    placer.trim(Long.MAX_VALUE);
    assertThat(device.regions()).isEmpty();
  }

  @Test
  void scatteredSurvivorsCannotUseUpTheAddresses() {
    open(ModelContext.paged(64 * MIB));
    for (long size = 30 * MIB; size < 40 * MIB; size += MIB) {
      Block passing = place(size);
      assertThat(placer.place(64 * KIB, 32 * MIB)).isNotNull();
      placer.free(passing);
    }
    assertThat(device.regions()).hasSizeGreaterThan(1);
  }

  @Test
  void anAlignedHoleIsFoundBehindManyThatAreNotOnceMemoryIsShort() {
    open(ModelContext.flat(2 * MIB));
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < 512; i++) {
      blocks.add(placer.place(4 * KIB, i == 0 ? 8 * KIB : 64));
    }
    for (int i = 1; i < 100; i += 2) {
      placer.free(blocks.get(i));
    }
    placer.free(blocks.get(500));
    assertThat(placer.place(4 * KIB, 8 * KIB).offset()).isEqualTo(500 * 4 * KIB);
  }

  @Test
  void equalHolesAreFilledLowestFirstHoweverMany() {
    open(ModelContext.paged(1L << 36));
    List<Block> holes = new ArrayList<>();
    for (int i = 0; i < 200_000; i++) {
      holes.add(place(64 * KIB));
      place(64 * KIB);
    }
    Collections.shuffle(holes, new Random(1));
    holes.forEach(placer::free);
    for (long i = 0; i < holes.size(); i++) {
      assertThat(placer.place(64 * KIB, 64).offset()).isEqualTo(i * 128 * KIB);
    }
  }

  private void open(ModelContext context) {
    device = context;
    placer = new ExpandableStrategy().create(context);
  }

  private Block place(long size) {
    Block block = placer.place(size, 64);
    assertThat(block).isNotNull();
    return block;
  }
}
