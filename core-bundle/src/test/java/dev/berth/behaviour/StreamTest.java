package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.OutOfDeviceMemoryException.Reason;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.Stream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamTest extends Rig {
  private Pool pool;
  private Stream stream;

  @BeforeEach
  void openStream() {
    pool = memory.createPool(on("gpu:0").maxReserved(2 * MIB).option("unit", "2MiB"));
    stream = memory.createStream("gpu:0");
  }

  @AfterEach
  void closeStream() {
    stream.close();
  }

  /** Releases a new buffer while the stream has work on a slice of it, and returns its address. */
  private long releaseBusy(long size, Stream on) {
    try (Buffer buffer = pool.allocate(size);
        Buffer slice = buffer.slice(0, 1);
        Pin pin = slice.pin(on)) {
      return pin.address();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {64, MIB})
  void aBusyBlockIsReusedOnlyOnItsOwnStream(int size) {
    long busy = releaseBusy(size, stream);
    try (Stream other = memory.createStream("gpu:0")) {
      assertThat(addressOf(pool.allocate(Request.of(size).on(other)))).isNotEqualTo(busy);
    }
    try (Pin pin = pool.allocate(Request.of(size).on(stream).failFast()).pin(stream)) {
      assertThat(pin.address()).isEqualTo(busy);
    }
  }

  @Test
  void theNextOwnerWaitsForWorkThatItDoesNotKnowOf() {
    AtomicBoolean done = new AtomicBoolean();
    gpu.queueOf(stream).add(() -> done.set(true));
    releaseBusy(MIB, stream);
    Buffer heir = pool.allocate(Request.of(MIB).on(stream));

    assertThat(done).isFalse();
    addressOf(heir);
    assertThat(done).isTrue();
  }

  @Test
  void blocksOfTwoStreamsMergeOnceTheirFencesPass() {
    try (Stream other = memory.createStream("gpu:0")) {
      releaseBusy(MIB, stream);
      releaseBusy(MIB, other);

      assertThat(pool.trim()).isZero();
      assertThat(refusalOf(() -> pool.allocate(Request.of(2 * MIB).failFast())).reason())
          .isEqualTo(Reason.PENDING);
      assertThat(pool.allocate(2 * MIB).size()).isEqualTo(2 * MIB);
    }
  }

  @Test
  void hostMemoryUnderADevicesCopyIsNotReused() {
    Pool staging = memory.createPool(PoolSpec.named("staging").on("host:0").strategy("first-fit"));
    Buffer target = pool.allocate(KIB);
    try (Buffer source = patterned(staging, KIB, 1)) {
      source.copyTo(0, target, 0, KIB, stream);
    }
    patterned(staging, KIB, 2);

    assertThat(staging.snapshot().segments().getFirst().pieces().getFirst().use())
        .isEqualTo(PoolSnapshot.Use.PENDING);
    assertPattern(target, 1);
  }

  @Test
  void aMoveWaitsForTheFenceAndOnlyAPlainPinMakesItWaitForTheDevice() {
    Buffer source = patterned(pool, KIB, 1);
    Buffer target = pool.allocate(KIB);
    source.copyTo(0, target, 0, KIB, stream);

    pool.defragment();
    assertPattern(target, 1);
    assertThat(gpu.synchronizations).hasValue(0);

    addressOf(target);
    pool.defragment();
    assertThat(gpu.synchronizations).hasValue(1);
  }

  @Test
  void aCopyThatTheStreamCannotDoStillFollowsItsWork() {
    Buffer first = patterned(pool, KIB, 1);
    Buffer spilled = pool.allocate(KIB);
    admin.spill("tensors", Long.MAX_VALUE);
    Buffer second = pool.allocate(KIB);
    addressOf(first);

    first.copyTo(0, second, 0, KIB, stream);
    second.copyTo(0, spilled, 0, KIB, stream);

    assertPattern(spilled, 1);
  }

  @Test
  void aStreamKeepsItsHandleThroughAnUpdate() throws InterruptedException {
    long handle = stream.nativeHandle();
    releaseBusy(MIB, stream);

    gpuPlugin.close();
    admin.register(gpu.updated(), 0, "newer");

    assertThat(admin.awaitDrained("gpu:0", PATIENCE)).isTrue();
    assertThat(stream.nativeHandle()).isEqualTo(handle);
    assertThat(stream.device().origin()).isEqualTo("newer");
    stream.close();
    assertThat(gpu.streams).isEmpty();
    assertThatThrownBy(stream::synchronize).hasMessageContaining("stream is closed");
  }

  @Test
  void aWrappedStreamIsLeftToItsOwner() {
    memory.wrapStream("gpu:0", stream.nativeHandle()).close();
    assertThat(gpu.streams).containsKey(stream.nativeHandle());
  }
}
