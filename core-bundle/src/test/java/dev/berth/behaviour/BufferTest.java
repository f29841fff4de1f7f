package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BufferTest extends Rig {
  static List<Consumer<Buffer>> uses() {
    return List.of(
        Buffer::close,
        Buffer::retain,
        Buffer::pin,
        Buffer::pinShared,
        Buffer::device,
        Rig::contents,
        buffer -> buffer.setRefCount(1),
        buffer -> buffer.fill((byte) 1),
        buffer -> buffer.slice(0, 1),
        buffer -> buffer.copyTo(buffer));
  }

  @ParameterizedTest
  @MethodSource("uses")
  void aReleasedHandleThrowsEvenWhenItsBlockServesAnotherBuffer(Consumer<Buffer> use) {
    Pool pool = hostPool();
    Buffer stale = pool.allocate(100);
    long address = addressOf(stale);
    stale.close();
    Buffer successor = patterned(pool, 100, 7);

    assertThat(addressOf(successor)).isEqualTo(address);
    assertThatThrownBy(() -> use.accept(stale))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("already released");
    assertThat(successor.refCount()).isOne();
    assertPattern(successor, 7);
  }

  @Test
  void aStaleHandleNeverComesBackToLife() {
    Pool pool = hostPool();
    Buffer stale = pool.allocate(100);
    stale.close();
    for (int reuse = 0; reuse < 200_000; reuse++) {
      try (Buffer _ = pool.allocate(100)) {
        assertThat(stale.refCount()).isZero();
      }
    }
  }

  @Test
  void theCountCanBeRaisedLoweredAndSet() {
    Pool pool = hostPool();
    Buffer buffer = pool.allocate(64).retain(4);
    assertThat(buffer.release(2)).isFalse();
    assertThat(buffer.refCount()).isEqualTo(3);
    assertThatThrownBy(() -> buffer.release(4)).hasMessageContaining("4 from a count of 3");
    assertThatThrownBy(() -> buffer.retain(Integer.MAX_VALUE)).hasMessageContaining("cannot rise");
    assertThatThrownBy(() -> buffer.retain(0)).isInstanceOf(IllegalArgumentException.class);
    buffer.setRefCount(2);
    assertThat(buffer.release()).isFalse();
    assertThat(buffer.release()).isTrue();
    assertThat(pool.stats().liveBytes()).isZero();
  }

  @Test
  void closingASliceNeverFreesTheParentUnderItsOwner() {
    Buffer parent = patterned(hostPool(), 1000, 1);
    Buffer slice = parent.slice(100, 200);
    slice.close();

    assertThatThrownBy(slice::close).hasMessageContaining("slice of 200 B was already released");
    assertThat(parent.refCount()).isOne();
  }

  @Test
  void aSliceOfASliceKeepsTheBytesAndSeesItsOwnRange() {
    Pool pool = hostPool();
    Buffer parent = patterned(pool, 1000, 1);
    long address = addressOf(parent);
    Buffer inner;
    try (parent;
        Buffer outer = parent.slice(100, 200)) {
      inner = outer.slice(10, 20);
    }
    assertThat(contents(inner)).isEqualTo(Arrays.copyOfRange(pattern(1000, 1), 110, 130));
    assertThat(addressOf(inner)).isEqualTo(address + 110);
    inner.close();
    assertThat(pool.stats().liveBuffers()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"-1,1", "100,1", "1,100", "9223372036854775807,2"})
  void aRangeOutsideTheBufferIsRefused(long offset, int length) {
    Buffer buffer = hostPool().allocate(100);
    MemorySegment segment = MemorySegment.ofArray(new byte[length]);
    for (Runnable use :
        List.<Runnable>of(
            () -> buffer.read(offset, segment),
            () -> buffer.write(offset, segment),
            () -> buffer.slice(offset, length),
            () -> buffer.copyTo(0, buffer, offset, length))) {
      assertThatThrownBy(use::run)
          .isInstanceOf(IndexOutOfBoundsException.class)
          .hasMessageContaining("offset " + offset);
    }
    assertThat(buffer.info().pins()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"host:0,0,999", "host:0,999,0", "gpu:0,0,999", "gpu:0,999,0"})
  void overlappingCopiesMoveTheOriginalBytes(String device, int from, int to) {
    int length = 9 * MIB;
    Buffer buffer = patterned(memory.createPool(on(device)), 10 * MIB, 3);
    byte[] expected = pattern(10 * MIB, 3);
    System.arraycopy(expected, from, expected, to, length);

    buffer.copyTo(from, buffer, to, length);

    assertThat(Arrays.mismatch(contents(buffer), expected)).isEqualTo(-1);
  }

  @Test
  void bytesCopyBetweenDevicesInEveryDirection() {
    admin.register(TestDevice.accelerator("gpu:1", 64 * MIB), 0, "second");
    Buffer last = patterned(hostPool(), 5 * MIB, 9);
    for (String device : List.of("gpu:0", "gpu:1", "host:0")) {
      Buffer next =
          memory
              .createPool(PoolSpec.named(device).on(device).strategy("first-fit"))
              .allocate(5 * MIB);
      last.copyTo(next);
      last = next;
    }
    assertPattern(last, 9);
  }

  @Test
  void aClosedSegmentNeverReachesTheDevice() {
    Buffer buffer = memory.createPool(on("gpu:0")).allocate(64);
    MemorySegment closed;
    try (Arena arena = Arena.ofConfined()) {
      closed = arena.allocate(64);
    }
    assertThatThrownBy(() -> buffer.read(0, closed)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aChainOfSlicesOfAnyLengthIsReleased() {
    Pool pool = hostPool();
    Buffer rest = pool.allocate(50_000);
    while (rest.size() > 1) {
      try (Buffer before = rest) {
        rest = before.slice(1, before.size() - 1);
      }
    }
    rest.close();
    assertThat(pool.stats().liveBytes()).isZero();
  }

  @Test
  void anEmptyBufferWorksAndTakesNoMemory() {
    Pool pool = hostPool();
    Buffer empty = pool.allocate(0);
    empty.fill((byte) 1);
    try (Pin pin = empty.pin()) {
      assertThat(pin.segment().byteSize()).isZero();
    }
    assertThat(empty.device().name()).isEqualTo("host:0");
    assertThat(pool.stats().reservedBytes()).isZero();
    pool.clear();
    assertThat(empty.refCount()).isZero();
  }

  @Test
  void requestsAreAlignedZeroedAndTagged() {
    Buffer buffer = hostPool().allocate(Request.of(100).alignedTo(8192).zeroed().tagged("bias"));
    assertThat(addressOf(buffer) % 8192).isZero();
    assertThat(contents(buffer)).containsOnly(0);
    assertThat(buffer.info().tag()).contains("bias");
  }

  @Test
  void contiguousBuffersAreAdjacentAndEachGivesItsRoomBack() {
    Pool pool = hostPool();
    List<Buffer> parts = pool.allocateContiguous(100, 0, 64 * KIB, 64);
    long base = addressOf(parts.getFirst());
    assertThat(addressOf(parts.get(2))).isEqualTo(base + 128);
    assertThat(addressOf(parts.get(3))).isEqualTo(base + 128 + 64 * KIB);

    parts.get(2).close();

    assertThat(pool.stats().liveBytes()).isEqualTo(164);
    assertThat(addressOf(pool.allocate(64 * KIB))).isEqualTo(base + 128);
  }

  @Test
  void countsAndPinsStopAtTheirLimitsWithoutDisturbingEachOther() {
    Buffer buffer = hostPool().allocate(100);
    buffer.setRefCount((1 << 24) - 1);
    var pins = Stream.generate(buffer::pin).limit((1 << 19) - 1).toList();

    assertThatThrownBy(buffer::retain).hasMessageContaining("the most is 16777215");
    assertThatThrownBy(buffer::pin).hasMessageContaining("524287 open pins");

    pins.forEach(Pin::close);
    assertThat(buffer.info().pins()).isZero();
    assertThat(buffer.refCount()).isEqualTo((1 << 24) - 1);
  }
}
