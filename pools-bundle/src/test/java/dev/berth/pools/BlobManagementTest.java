package dev.berth.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;

import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.OutOfDeviceMemoryException.Reason;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.Stream;
import dev.berth.admin.Admin;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.PoolStrategy;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlobManagementTest extends PoolFixture {
  private final WatchedDevice device = device(16 * MIB, false);
  private final Pool pool = memory.createPool(spec("best-fit"));
  private final Admin admin = Admin.of(memory);

  @Test
  void theManagerKnowsEveryLiveBufferOfEveryDevice() {
    pool.allocate(100);
    pool.allocate(200).close();
    memory.createPool(PoolSpec.named("host")).allocate(300);
    assertThat(admin.buffers())
        .extracting(buffer -> buffer.device().name(), BufferInfo::size)
        .containsExactlyInAnyOrder(tuple("npu:0", 100L), tuple("cpu:0", 300L));
  }

  @Test
  void aRequestEitherFailsAtOnceOrDefragmentsAndRetries() {
    List<Buffer> survivors = checkerboard(pool, 16);
    assertThat(refusal(pool, Request.of(4 * MIB).failFast()).reason()).isEqualTo(Reason.FRAGMENTED);
    assertThat(pool.stats().movedBuffers()).isZero();
    pool.allocate(4 * MIB).fill((byte) -1);
    assertIntact(survivors);
  }

  @Test
  void aRequestMovesNoMoreBytesThanItMust() {
    checkerboard(pool, 16);
    pool.allocate(3 * MIB);
    assertThat(pool.stats().movedBytes()).isEqualTo(MIB);
  }

  @Test
  void defragmentingPlacesTheBuffersAgainInOrderOfCreation() {
    Buffer gone = pool.allocate(2 * MIB);
    Buffer older = patterned(pool.allocate(MIB));
    gone.close();
    Buffer newer = patterned(pool.allocate(MIB));
    assertThat(address(newer)).isLessThan(address(older));
    pool.defragment();
    assertThat(address(newer)).isEqualTo(address(older) + MIB);
    assertIntact(List.of(older, newer));
  }

  @Test
  void defragmentingAFullDeviceGoesThroughTheHostAndGivesIdleMemoryBack() {
    Pool units =
        memory.createPool(
            PoolSpec.named("units").on("npu:0").strategy("best-fit").option("unit", "2MiB"));
    List<Buffer> survivors = checkerboard(units, 16);
    units.defragment();
    assertThat(device.used).hasValue(8 * MIB);
    assertThat(units.stats().spilledBytes()).isZero();
    assertIntact(survivors);
  }

  @Test
  void defragmentingMovesSharedBuffersAndSkipsOnlyPinnedOnes() {
    List<Buffer> survivors = checkerboard(pool, 8);
    Buffer shared = survivors.get(2).retain();
    long before = address(shared);
    try (Pin pin = survivors.get(3).pin()) {
      assertThat(pool.defragment().skippedBuffers()).isOne();
      assertThat(address(survivors.get(3))).isEqualTo(pin.address());
    }
    assertThat(address(shared)).isLessThan(before);
    assertThat(shared.refCount()).isEqualTo(2);
    assertIntact(survivors);
  }

  @Test
  void defragmentingWaitsForTheDeviceThatHoldsTheBuffers() {
    address(checkerboard(pool, 4).getLast());
    device.waits.set(0);
    pool.defragment();
    assertThat(device.waits).hasPositiveValue();
  }

  @Test
  void defragmentingWaitsForAnotherDevicesWorkOnTheBuffers() {
    QueueingDevice other = new QueueingDevice("gpu:0");
    admin.register(other, 0, "test");
    Buffer buffer = checkerboard(pool, 4).getLast();
    try (Stream stream = memory.createStream("gpu:0")) {
      long before;
      try (Pin pin = buffer.pin(stream)) {
        before = pin.address();
        other.queueFill(before, MIB, (byte) 7);
      }
      pool.defragment();
      assertThat(address(buffer)).isNotEqualTo(before);
      assertThat(bytes(buffer)).containsOnly(7);
    }
  }

  @Test
  void aHigherRankedStrategyTakesThePlaceOfTheBuiltInOne() {
    admin.register(
        new PoolStrategy() {
          @Override
          public String name() {
            return "expandable";
          }

          @Override
          public Placer create(PlacerContext context) {
            return new DirectStrategy().create(context);
          }
        },
        1,
        "test");
    memory.createPool(PoolSpec.named("plain").on("npu:0")).allocate(100).close();
    assertThat(device.traffic).containsExactly(100L, -100L);
  }

  @Test
  void aHigherRankedDeviceTakesThePlaceOfTheBuiltInOne() {
    WatchedDevice own = new WatchedDevice("cpu:0", GIB, false);
    admin.register(own, 1, "test");
    memory.createPool(PoolSpec.named("plain").strategy("direct")).allocate(100).close();
    assertThat(own.traffic).containsExactly(100L, -100L);
  }

  @Test
  void afterShutdownAllocatingFailsAndReleasingIsHarmless() {
    Buffer buffer = patterned(pool.allocate(100));
    memory.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> pool.allocate(100))
        .withMessageContaining("closed");
    assertIntact(List.of(buffer));
    assertThat(buffer.release()).isTrue();
  }
}
