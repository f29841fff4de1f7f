package dev.berth.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LruTest extends PoolFixture {
  private final WatchedDevice device = device(10 * MIB, false);
  private final Pool pool = memory.createPool(spec("lru").option("layouts", "3"));

  @Test
  void aBlockIsReusedOnlyForItsOwnSizeAndAlignment() {
    long address = release(pool.allocate(Request.of(1000).alignedTo(256)));
    pool.allocate(Request.of(999).alignedTo(256));
    pool.allocate(Request.of(1000).alignedTo(128));
    assertThat(device.traffic).containsExactly(1000L, 999L, 1000L);
    assertThat(address(pool.allocate(Request.of(1000).alignedTo(256)))).isEqualTo(address);
    assertThat(device.traffic).hasSize(3);
  }

  @Test
  void theNewestBlockIsReusedFirst() {
    List<Buffer> buffers = List.of(pool.allocate(100), pool.allocate(100), pool.allocate(100));
    List<Long> released = buffers.stream().map(PoolFixture::release).toList();
    for (long address : released.reversed()) {
      assertThat(address(pool.allocate(100))).isEqualTo(address);
    }
  }

  @Test
  void aReusedBlockIsZeroed() {
    long address = release(patterned(pool.allocate(5000)));
    Buffer again = pool.allocate(5000);
    assertThat(address(again)).isEqualTo(address);
    assertThat(bytes(again)).containsOnly(0);
  }

  @Test
  void aFullCacheGivesBackAllOfTheLayoutUsedLongestAgo() {
    List<Buffer> buffers = allocate(100, 100, 200, 200, 300, 400);
    buffers.subList(0, 5).forEach(Buffer::close);
    pool.allocate(100); // A hit counts as a use, which leaves 200 the oldest.
    device.traffic.clear();
    buffers.getLast().close();
    assertThat(device.traffic).containsExactly(-200L, -200L);
  }

  @Test
  void aRefusalIsAnsweredWithTheOldestBlocksOneAtATime() {
    allocate(2 * MIB, MIB, 2 * MIB, 4 * MIB).forEach(Buffer::close);
    device.traffic.clear();
    pool.allocate(3 * MIB + 1);
    assertThat(device.traffic).containsExactly(-2 * MIB, -MIB, 3 * MIB + 1);
    assertThat(device.refusals).hasValue(2);
    allocate(2 * MIB, 4 * MIB);
    assertThat(device.traffic).as("the others stayed cached").hasSize(3);
  }

  @Test
  void eachDeviceHasItsOwnCacheAndCounts() {
    WatchedDevice second = device(10 * MIB, false);
    Pool other = memory.createPool(PoolSpec.named("other").on("npu:1").strategy("lru"));
    pool.allocate(100).close();
    other.allocate(100);
    assertThat(second.traffic).containsExactly(100L);
    assertThat(pool.stats().liveBuffers()).isZero();
    assertThat(other.stats().liveBuffers()).isOne();
  }

  @Test
  void theFinalErrorNamesTheDeviceTheSizeAndTheCaller() {
    pool.allocate(4 * MIB);
    int line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
    assertThatThrownBy(() -> pool.allocate(7 * MIB))
        .isInstanceOf(OutOfDeviceMemoryException.class)
        .hasMessageContainingAll("npu:0", "7 MiB", "LruTest.java:" + line);
  }

  @Test
  void aCacheOfNoLayoutsIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> memory.createPool(PoolSpec.named("x").strategy("lru").option("layouts", "0")))
        .withMessageContainingAll("layouts", "'0'");
  }

  private List<Buffer> allocate(long... sizes) {
    return Arrays.stream(sizes).mapToObj(pool::allocate).toList();
  }
}
