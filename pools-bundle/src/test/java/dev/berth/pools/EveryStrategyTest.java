package dev.berth.pools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.Request;
import dev.berth.admin.Admin;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a pool promises whatever its strategy, on devices with and without virtual memory. */
@ParameterizedClass(name = "{0}, virtual memory {1}")
@CsvSource({
  "expandable, true",
  "expandable, false",
  "best-fit, true",
  "best-fit, false",
  "free-list, true",
  "free-list, false",
  "lru, true",
  "lru, false",
  "direct, true",
  "direct, false"
})
class EveryStrategyTest extends PoolFixture {
  private static final long CAP = 64 * MIB;

  private final WatchedDevice device;
  private final Pool pool;

  EveryStrategyTest(String strategy, boolean paged) {
    device = device(GIB, paged);
    pool = memory.createPool(spec(strategy).maxReserved(CAP));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 15, 31})
  void aCheckerboardWithAPinnedSurvivorMakesRoom(int pinned) {
    List<Buffer> survivors = checkerboard(pool, 64);
    try (Pin pin = survivors.get(pinned).pin()) {
      pool.allocate(24 * MIB).fill((byte) -1);
      assertThat(address(survivors.get(pinned))).isEqualTo(pin.address());
    }
    assertIntact(survivors);
    assertThat(pool.stats().spilledBytes()).isZero();
    assertThat(pool.stats().peakReservedBytes()).isLessThanOrEqualTo(CAP);
  }

  @ParameterizedTest
  @ValueSource(longs = {100, 64 * KIB, MIB})
  void smallBuffersInAHugeCachedBlockDoNotKeepItsSizeFromComingBack(long size) {
    pool.allocate(56 * MIB).close();
    List<Buffer> small = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      small.add(patterned(pool.allocate(size)));
    }
    pool.allocate(56 * MIB);
    assertIntact(small);
  }

  @Test
  void aSmallBufferInTheMiddleOfAHugeBlockMakesWay() {
    pool.allocate(60 * MIB).close();
    Buffer half = pool.allocate(30 * MIB);
    Buffer small = patterned(pool.allocate(MIB));
    half.close();
    pool.allocate(60 * MIB);
    assertIntact(List.of(small));
  }

  @Test
  void releasedSmallBuffersLeaveTheWholeCapFree() {
    List<Buffer> small = new ArrayList<>();
    for (int i = 1; i < 500; i++) {
      small.add(pool.allocate(i * 50L));
    }
    small.forEach(Buffer::close);
    pool.allocate(CAP);
    assertThat(pool.stats().movedBuffers()).isZero();
  }

  @Test
  void aRefusedGrowthStepIsFollowedByASmallerOne() {
    device.largestGrant = MIB;
    for (int i = 0; i < 40; i++) {
      pool.allocate(MIB);
      pool.allocate(100);
    }
    assertThat(pool.stats().liveBuffers()).isEqualTo(80);
  }

  @Test
  void aCapBelowOnePageCanBeUsed() {
    Admin.of(memory).setMaxReserved("test", 256 * KIB);
    assertIntact(List.of(patterned(pool.allocate(100)), patterned(pool.allocate(200 * KIB))));
  }

  @Test
  void theBuffersOfAContiguousGroupAreAdjacentAndOutliveEachOther() {
    List<Buffer> group = pool.allocateContiguous(4096, 8192, 512);
    group.forEach(PoolFixture::patterned);
    long first = address(group.getFirst());
    assertThat(group).map(buffer -> address(buffer) - first).containsExactly(0L, 4096L, 12288L);
    group.getFirst().close();
    pool.allocate(4096).fill((byte) -1);
    assertIntact(group.subList(1, 3));
  }

  /** The model is a list of live buffers. Below half of the cap, no request may fail. */
  @Test
  void randomUseKeepsEveryByteAlignmentAndBook() {
    Admin.of(memory).setMaxReserved("test", 16 * MIB);
    Random random = new Random(7);
    List<Buffer> live = new ArrayList<>();
    long liveBytes = 0;
    for (int step = 0; step < 1500; step++) {
      long size = 1 + random.nextLong(1L << random.nextInt(22));
      if (liveBytes + size > 8 * MIB || random.nextInt(150) < live.size()) {
        Buffer gone = live.remove(random.nextInt(live.size()));
        assertIntact(List.of(gone));
        gone.close();
        liveBytes -= gone.size();
      } else {
        long alignment = 1L << random.nextInt(13);
        live.add(patterned(pool.allocate(Request.of(size).alignedTo(alignment))));
        assertThat(address(live.getLast()) % alignment).isZero();
        liveBytes += size;
      }
      assertThat(pool.stats().liveBytes()).isEqualTo(liveBytes);
      assertThat(pool.stats().reservedBytes()).isEqualTo(device.used.get());
    }
    assertIntact(live);
    assertThat(pool.stats().peakReservedBytes()).isLessThanOrEqualTo(16 * MIB);
  }
}
