package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSpec;
import dev.berth.PoolStats;
import dev.berth.Request;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolTest extends Rig {
  @Test
  void badInputIsRefusedWithTheValueAndTheChoices() {
    Pool pool = hostPool();
    PoolSpec spec = PoolSpec.named("other").on("host:0").strategy("first-fit");
    Map<String, Runnable> requests =
        Map.of(
            "size is -1, but must be from 0", () -> pool.allocate(-1),
            "size is 17592186044417", () -> pool.allocate(Request.MAX_SIZE + 1),
            "alignment is 48, but must be a power of two", () -> Request.of(1).alignedTo(48),
            "device 'tpu:0'; known: gpu:0, host:0", () -> memory.createPool(spec.on("tpu:0")),
            "strategy 'buddy'; known: first-fit", () -> memory.createPool(spec.strategy("buddy")),
            "option 'unt'; known: cache,", () -> memory.createPool(spec.option("unt", "1m")),
            "Option unit: 'big' is not a size", () -> memory.createPool(spec.option("unit", "big")),
            "must be true or false", () -> memory.createPool(spec.option("spill", "maybe")),
            "named 'tensors' already", this::hostPool,
            "pool 'nope'; known: tensors", () -> memory.pool("nope"));
    requests.forEach(
        (message, request) ->
            assertThatThrownBy(request::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message));
  }

  @Test
  void aClosedPoolsBuffersStayValidAndTakeItsMemoryWithThem() {
    Pool pool = hostPool();
    Buffer buffer = patterned(pool, 100, 1);
    pool.close();

    assertThatThrownBy(() -> pool.allocate(1)).hasMessageContaining("tensors is closed");
    eventuallyLogged("tensors closed with 1 buffer(s) still out", "100 B");
    assertPattern(buffer, 1);
    assertThat(memory.pools()).isEmpty();
    buffer.close();
    assertThat(host.regions).isEmpty();
  }

  @Test
  void afterShutdownAllocatingFailsWhileReleasingStillFrees() {
    Pool pool = hostPool();
    Buffer buffer = patterned(pool, MIB, 1);
    memory.close();

    assertThatThrownBy(() -> pool.allocate(1)).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(this::hostPool).hasMessageContaining("manager is closed");
    eventually(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(t -> t.getName().startsWith("berth-")));
    assertPattern(buffer, 1);
    buffer.close();
    assertThat(host.openAllocators).hasValue(0);
  }

  @Test
  void aSharedPoolCanZeroWhatItReuses() {
    Pool pool = memory.createPool(on("gpu:0").option("zero-on-reuse", "true"));
    for (int size : new int[] {100, MIB}) {
      patterned(pool, size, 1).close();
      assertThat(contents(pool.allocate(size))).containsOnly(0);
    }
  }

  @Test
  void aConfinedPoolRefusesOtherThreadsAndMovesOnItsOwnersNextCall() {
    Pool pool = memory.createPool(on("host:0").option("confined", "true"));
    Buffer buffer = patterned(pool, MIB, 1);
    assertThat(thrownOnAnotherThread(() -> pool.allocate(1)))
        .isInstanceOf(WrongThreadException.class);
    assertThat(thrownOnAnotherThread(buffer::close)).isInstanceOf(WrongThreadException.class);

    admin.register(host.updated(), 1, "newer");
    assertThat(pool.stats().movedBuffers()).isZero();

    assertThat(buffer.device().origin()).isEqualTo("newer");
    assertPattern(buffer, 1);
  }

  @Test
  void aSnapshotTilesEachSegment() {
    Pool pool = hostPool();
    Buffer gap = pool.allocate(64 * KIB);
    Buffer live = pool.allocate(64 * KIB);
    pool.allocate(64).close();
    gap.close();

    PoolSnapshot snapshot = pool.snapshot();

    assertThat(snapshot.buffers()).containsExactly(live.info());
    assertThat(snapshot.segments().getFirst().pieces())
        .map(piece -> piece.use() + " " + piece.offset() + "+" + piece.size())
        .containsExactly(
            "FREE 0+65536", "LIVE 65536+65536", "CACHED 131072+64", "FREE 131136+917440");
  }

  @Test
  void definingAPoolAgainKeepsItsBuffersAndABadValueKeepsItsSettings() {
    Pool pool = admin.define(on("host:0"));
    Buffer buffer = patterned(pool, MIB, 1);

    assertThatThrownBy(() -> admin.define(on("gpu:7"))).hasMessageContaining("gpu:7");
    assertThat(pool.spec()).isEqualTo(on("host:0"));
    assertThat(admin.define(on("gpu:0").limit(2 * MIB))).isSameAs(pool);

    eventually(() -> buffer.device().name().equals("gpu:0"));
    assertPattern(buffer, 1);
    assertThat(pool.stats().limit()).isEqualTo(2 * MIB);
  }

  /** Each step is checked against a list of what should be live. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void randomUseNeverOverlapsAndTheBooksAddUp(int seed) {
    Pool pool = memory.createPool(on("host:0").maxReserved(8 * MIB));
    SplittableRandom random = new SplittableRandom(seed);
    NavigableMap<Integer, Buffer> live = new TreeMap<>();
    Map<Buffer, Long> alignments = new HashMap<>();
    long bytes = 0;
    long peak = 0;
    for (int step = 0; step < 3000; step++) {
      if (bytes < 6 * MIB && (live.isEmpty() || random.nextInt(5) < 3)) {
        long size = 1 + random.nextLong(1L << random.nextInt(20));
        long alignment = 1L << random.nextInt(12);
        Buffer buffer = pool.allocate(Request.of(size).alignedTo(alignment));
        buffer.write(0, MemorySegment.ofArray(pattern(size, step)));
        live.put(step, buffer);
        alignments.put(buffer, alignment);
        bytes += size;
        peak = Math.max(peak, bytes);
      } else {
        int victim = live.ceilingKey(random.nextInt(live.lastKey() + 1));
        try (Buffer buffer = live.remove(victim)) {
          assertPattern(buffer, victim);
          assertThat(addressOf(buffer) % alignments.remove(buffer)).isZero();
          bytes -= buffer.size();
        }
      }
      assertThat(pool.stats())
          .extracting(
              PoolStats::liveBytes,
              PoolStats::peakLiveBytes,
              PoolStats::liveBuffers,
              PoolStats::reservedBytes)
          .containsExactly(bytes, peak, (long) live.size(), host.usedBytes());
    }
  }
}
