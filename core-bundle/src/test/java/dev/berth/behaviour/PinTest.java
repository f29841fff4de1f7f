package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Pool;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PinTest extends Rig {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void pinnedBytesOutliveTheirHandle(boolean byClearing) {
    Pool pool = hostPool();
    Buffer buffer = patterned(pool, MIB, 1);
    try (Pin pin = buffer.pin()) {
      if (byClearing) {
        pool.clear();
      } else {
        buffer.close();
      }
      assertThatThrownBy(buffer::pin).isInstanceOf(IllegalStateException.class);
      assertThat(pool.trim()).isZero();
      assertThat(pin.segment().mismatch(MemorySegment.ofArray(pattern(MIB, 1)))).isEqualTo(-1);
    }
    assertThat(pool.stats().liveBytes()).isZero();
    assertThat(pool.trim()).isEqualTo(MIB);
  }

  @Test
  void aClosedPinAndItsSegmentThrow() {
    Buffer buffer = hostPool().allocate(64);
    Pin pin = buffer.pin();
    MemorySegment segment = pin.segment();
    pin.close();
    pin.close();

    assertThatThrownBy(() -> segment.get(ValueLayout.JAVA_BYTE, 0))
        .isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(pin::address).hasMessageContaining("pin is closed");
    assertThatThrownBy(pin::segment).hasMessageContaining("pin is closed");
    assertThat(buffer.info().pins()).isZero();
  }

  @Test
  void onlyASegmentConfinesAPin() {
    Buffer buffer = hostPool().allocate(64);
    assertThat(thrownOnAnotherThread(buffer.pin()::close)).isNull();
    try (Pin pin = buffer.pin()) {
      pin.segment().fill((byte) 1);
      assertThat(thrownOnAnotherThread(pin::close)).isInstanceOf(WrongThreadException.class);
      assertThat(buffer.info().pins()).isOne();
    }
  }

  @Test
  void aSharedPinServesEveryThread() {
    Buffer buffer = hostPool().allocate(64);
    Pin pin = buffer.pinShared();
    MemorySegment segment = pin.segment();
    assertThat(thrownOnAnotherThread(() -> segment.fill((byte) 5))).isNull();
    assertThat(thrownOnAnotherThread(pin::close)).isNull();
    assertThat(contents(buffer)).containsOnly(5);
  }

  @Test
  void memoryOutOfTheHostsReachHasNoSegmentAndNoArena() {
    Pool pool = memory.createPool(on("gpu:0"));
    try (Pin pin = pool.allocate(64).pin()) {
      assertThatThrownBy(pin::segment).hasMessageContaining("cannot address the memory of gpu:0");
    }
    assertThatThrownBy(pool::newArena).isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void anArenaGivesZeroedSegmentsThatDieWithIt() {
    Pool pool = hostPool();
    MemorySegment segment;
    try (Arena arena = pool.newArena()) {
      segment = arena.allocate(1000, 256);
      assertThat(segment.toArray(ValueLayout.JAVA_BYTE)).containsOnly(0);
      assertThat(segment.address() % 256).isZero();
      assertThat(segment.scope()).isEqualTo(arena.scope());
      assertThat(arena.allocateFrom("text").getString(0)).isEqualTo("text");
      assertThat(pool.defragment().movedBuffers()).isZero();
      assertThat(pool.stats().liveBytes()).isEqualTo(1005);
    }
    assertThat(segment.scope().isAlive()).isFalse();
    assertThat(pool.stats().liveBytes()).isZero();
  }
}
