package dev.berth.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.OutOfDeviceMemoryException.Cap;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.admin.Admin;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreeListTest extends PoolFixture {
  private static final PoolSpec SPEC = spec("free-list");

  private final WatchedDevice device = device(GIB, false);

  @Test
  void theSmallestBlockThatFitsIsReused() {
    Pool pool = memory.createPool(SPEC);
    List<Buffer> buffers = List.of(pool.allocate(999), pool.allocate(2000), pool.allocate(3000));
    List<Long> addresses = buffers.stream().map(PoolFixture::release).toList();
    assertThat(address(pool.allocate(1000))).isEqualTo(addresses.get(1));
  }

  @Test
  void byDefaultABlockServesRequestsDownToASixtyFourthOfIt() {
    Pool pool = memory.createPool(SPEC);
    long address = release(pool.allocate(6400));
    assertThat(address(pool.allocate(99))).isNotEqualTo(address);
    assertThat(address(pool.allocate(100))).isEqualTo(address);
  }

  @ParameterizedTest
  @CsvSource({"0, 4096, true", "0, 4095, false", "1, 2048, true", "62, 4, true", "63, 1, true"})
  void theShiftSetsTheRatioAndNeverOverflows(String shift, long size, boolean reused) {
    Pool pool = memory.createPool(SPEC.option("shift", shift));
    long address = release(pool.allocate(4096));
    assertThat(address(pool.allocate(size)) == address).isEqualTo(reused);
  }

  @Test
  void aBlockIsNeverSplit() {
    Pool pool = memory.createPool(SPEC);
    pool.allocate(6400).close();
    pool.allocate(200);
    pool.allocate(200);
    assertThat(device.traffic).containsExactly(6400L, 200L);
  }

  @Test
  void theAlignmentIs32UnlessItIsSet() {
    assertThat(new FreeListStrategy().options())
        .anyMatch(option -> option.key().equals("alignment") && option.defaultValue().equals(32L));
    Pool pool = memory.createPool(SPEC.option("alignment", "4KiB"));
    for (int size = 1; size < 20; size++) {
      assertThat(address(pool.allocate(size)) % 4096).isZero();
    }
  }

  @Test
  void aRequestAboveTheLargestAllocationIsRefused() {
    Pool pool = memory.createPool(SPEC.option("max-allocation", "1MiB"));
    pool.allocate(MIB);
    assertThat(refusal(pool, Request.of(MIB + 1)).cap()).isEqualTo(Cap.STRATEGY);
  }

  @Test
  void thePoolIsExhaustedPastItsTotalButIdleBlocksMakeWay() {
    Pool pool = memory.createPool(SPEC.option("max-total", "3MiB"));
    pool.allocate(MIB);
    Buffer second = pool.allocate(MIB);
    assertThat(refusal(pool, Request.of(2 * MIB)).cap()).isEqualTo(Cap.STRATEGY);
    second.close();
    pool.allocate(2 * MIB);
    assertThat(device.used).hasValue(3 * MIB);
  }

  @ParameterizedTest
  @CsvSource({"shift, 64", "shift, -1", "alignment, 48", "alignment, 0", "max-total, much"})
  void aBadOptionIsRefusedByName(String key, String value) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> memory.createPool(SPEC.option(key, value)))
        .withMessageContainingAll(key, value);
  }

  @Test
  void aConfinedPoolRefusesOtherThreads() {
    Pool pool = memory.createPool(SPEC.option("confined", "true"));
    Buffer buffer = pool.allocate(100);
    List<Runnable> uses =
        List.of(() -> pool.allocate(100), buffer::close, buffer::pin, pool::trim, pool::clear);
    for (Runnable use : uses) {
      assertThatThrownBy(CompletableFuture.runAsync(use, task -> new Thread(task).start())::join)
          .hasCauseInstanceOf(WrongThreadException.class);
    }
    assertThat(buffer.release()).isTrue();
  }

  @Test
  void aConfinedPoolMovesAfterAHotSwapOnItsThreadsNextCall() throws InterruptedException {
    WatchedDevice next = device(GIB, false);
    Pool pool = memory.createPool(SPEC.on("npu:0", "npu:1").option("confined", "true"));
    Buffer buffer = patterned(pool.allocate(1000));
    Thread operator = Thread.ofPlatform().start(() -> Admin.of(memory).drain("npu:0"));
    operator.join();
    assertThat(next.used).hasValue(0);
    pool.allocate(10);
    assertThat(buffer.device().name()).isEqualTo("npu:1");
    assertIntact(List.of(buffer));
  }

  @Test
  void aCountCanBeReadSetRaisedAndLowered() {
    Pool pool = memory.createPool(SPEC);
    Buffer buffer = pool.allocate(100);
    assertThat(buffer.refCount()).isOne();
    buffer.setRefCount(3);
    assertThat(buffer.retain(4).refCount()).isEqualTo(7);
    assertThat(buffer.release(6)).isFalse();
    assertThat(pool.stats().liveBytes()).isEqualTo(100);
    assertThat(buffer.release()).isTrue();
    assertThat(pool.stats().liveBytes()).isZero();
    assertThatIllegalStateException().isThrownBy(() -> buffer.setRefCount(1));
  }

  @Test
  void clearingFreesLiveBuffersTooAndPinnedOnesOnceUnpinned() {
    Pool pool = memory.createPool(SPEC);
    Buffer live = pool.allocate(1000).retain();
    Buffer pinned = pool.allocate(2000);
    pool.allocate(4000).close();
    try (Pin pin = pinned.pin()) {
      pool.clear();
      assertThat(device.used).hasValue(2000);
      assertThatIllegalStateException().isThrownBy(() -> live.fill((byte) 1));
      assertThatIllegalStateException().isThrownBy(pinned::close);
      pin.segment().fill((byte) 1);
    }
    assertThat(pool.stats().liveBuffers()).isZero();
    pool.trim();
    assertThat(device.used).hasValue(0);
  }
}
