package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.MoveReport;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.OutOfDeviceMemoryException.Cap;
import dev.berth.OutOfDeviceMemoryException.Figure;
import dev.berth.OutOfDeviceMemoryException.Reason;
import dev.berth.Pin;
import dev.berth.PinGroup;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSpec;
import dev.berth.Request;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class RecoveryTest extends Rig {
  private Pool pool;
  private List<Buffer> buffers;

  /** Fills one region of 16 MiB with buffers of 1 MiB, and releases those at the given places. */
  private void fragment(int... released) {
    pool = memory.createPool(on("gpu:0").maxReserved(16 * MIB).option("unit", "16MiB"));
    buffers = patternedBuffers(pool, 16, MIB);
    Arrays.stream(released).forEach(index -> buffers.get(index).close());
  }

  @Test
  void anotherPoolsIdleMemoryIsTakenBeforeFailing() {
    Pool idle = memory.createPool(PoolSpec.named("idle").on("gpu:0").strategy("first-fit"));
    idle.allocate(40 * MIB).close();
    idle.allocate(64).close();

    memory.createPool(on("gpu:0")).allocate(Request.of(40 * MIB).failFast());

    assertThat(idle.stats().reservedBytes()).isZero();
  }

  @Test
  void defragmentingMovesOnlyTheCheapestWindowAndStaysOnTheDevice() {
    fragment(0, 3, 9, 10, 12);
    pool.allocate(4 * MIB);

    assertThat(pool.stats().movedBytes()).isEqualTo(MIB);
    assertPatterns(buffers);
  }

  @Test
  void whenNoGapTakesABufferItGoesThroughTheHost() {
    pool = memory.createPool(on("gpu:0").maxReserved(8 * MIB).option("unit", "8MiB"));
    Buffer before = pool.allocate(MIB);
    Buffer middle = patterned(pool, 6 * MIB, 1);
    before.close();

    pool.allocate(2 * MIB);

    assertThat(middle.info().isSpilled()).isFalse();
    assertThat(pool.stats().movedBuffers()).isEqualTo(2);
    assertPattern(middle, 1);
  }

  @Test
  void failFastMovesNothingAndSaysFragmented() {
    fragment(0, 2, 4, 6);
    memory.addPressureListener(_ -> pool.clear());

    var refusal = refusalOf(() -> pool.allocate(Request.of(3 * MIB).failFast()));

    assertThat(refusal.reason()).isEqualTo(Reason.FRAGMENTED);
    assertThat(refusal)
        .hasMessageContaining("4 MiB is free, but its largest gap is 1 MiB, and failFast");
    assertThat(pool.stats().movedBuffers()).isZero();
  }

  @Test
  void pinsThatSplitTheFreeMemoryAreNamedAsTheCause() {
    fragment(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14);
    try (PinGroup _ = pool.pinAll(buffers.get(3), buffers.get(7), buffers.get(11))) {
      var refusal = refusalOf(() -> pool.allocate(8 * MIB));

      assertThat(refusal.reason()).isEqualTo(Reason.PINNED);
      assertThat(refusal.cap()).isEqualTo(Cap.MAX_RESERVED);
      assertThat(List.of(Figure.FREE_BYTES, Figure.LARGEST_GAP_BYTES, Figure.PINNED_BUFFERS))
          .map(refusal::figure)
          .containsExactly(12L * MIB, 3L * MIB, 3L);
      assertThat(refusal)
          .hasMessageStartingWith("gpu:0 cannot give 8 MiB to tensors (RecoveryTest.java:")
          .hasMessageContaining("largest gap is 3 MiB because 3 pinned buffers split it");
    }
    assertThat(pool.allocate(8 * MIB).size()).isEqualTo(8 * MIB);
  }

  @Test
  void aFullDeviceIsToldFromAFullPool() {
    pool = memory.createPool(on("gpu:0"));
    pool.allocate(60 * MIB);

    var refusal = refusalOf(() -> pool.allocate(5 * MIB));

    assertThat(refusal.reason()).isEqualTo(Reason.FULL);
    assertThat(refusal.cap()).isEqualTo(Cap.DEVICE);
    assertThat(pool.stats().failedAllocations()).isOne();
    assertThat(pool.stats().peakLiveBytes()).isEqualTo(60 * MIB);
  }

  @Test
  void pressureListenersAreAskedInTurnUntilOneHelps() {
    fragment();
    List<Long> asked = new ArrayList<>();
    memory.addPressureListener(_ -> pool.allocate(MIB));
    memory.addPressureListener(_ -> buffers.get(5).close());
    memory.addPressureListener(pressure -> asked.add(pressure.requestedBytes()));

    pool.allocate(MIB);

    assertThat(asked).isEmpty();
    eventuallyLogged("Listener", "OutOfDeviceMemoryException");
  }

  @Test
  void defragmentPlacesUnpinnedBuffersInOrderOfCreation() {
    fragment(0, 1, 2, 3);
    Buffer youngest = patterned(pool, MIB, 99);
    try (Pin pin = buffers.get(15).pin()) {
      long pinned = pin.address();
      MoveReport report = pool.defragment();

      assertThat(List.of(report.movedBuffers(), report.skippedBuffers())).containsExactly(12L, 1L);
      assertThat(addressOf(buffers.get(15))).isEqualTo(pinned);
    }
    assertThat(List.of(buffers.get(4), buffers.get(14), youngest)).map(Rig::addressOf).isSorted();
    assertPatterns(buffers);
    assertPattern(youngest, 99);
  }

  @Test
  void defragmentingUnderALoweredCapStrandsNoBuffer() {
    fragment(0);
    admin.setMaxReserved("tensors", 4 * MIB);

    pool.defragment();

    assertThat(pool.stats().spilledBytes()).isZero();
    assertThat(refusalOf(() -> pool.allocate(2 * MIB)).reason()).isEqualTo(Reason.FULL);
  }

  @Test
  void anotherThreadCannotTakeTheRoomOfAParkedBuffer() {
    fragment();
    AtomicReference<Thread> rival = new AtomicReference<>();
    CompletableFuture<OutOfDeviceMemoryException> outcome = new CompletableFuture<>();
    gpu.hook =
        call -> {
          if (pool.stats().spilledBytes() > 0 && call.equals("access") && rival.get() == null) {
            rival.set(
                Thread.ofPlatform()
                    .start(() -> outcome.complete(refusalOf(() -> pool.allocate(MIB)))));
            eventually(() -> outcome.isDone() || rival.get().getState() == Thread.State.WAITING);
          }
        };

    pool.defragment();

    assertThat(outcome.join()).isNotNull();
    assertThat(pool.stats().spilledBytes()).isZero();
  }

  @Test
  void aBufferReleasedDuringItsMoveLeavesTheBooksAtOnce() {
    fragment();
    List<Long> liveAfterRelease = new ArrayList<>();
    gpu.hook =
        _ -> {
          if (buffers.getFirst().refCount() > 0) {
            buffers.getFirst().close();
            liveAfterRelease.add(pool.stats().liveBuffers());
          }
        };

    pool.defragment();

    assertThat(liveAfterRelease).containsExactly(15L);
    assertThat(pool.stats().liveBuffers()).isEqualTo(15);
    assertThat(pool.snapshot().idlePieces())
        .map(PoolSnapshot.Piece::size)
        .containsExactly((long) MIB);
  }

  @Test
  void aContiguousGroupMovesAsOneOrNotAtAll() {
    pool = memory.createPool(on("gpu:0", "host:0"));
    List<Buffer> parts = pool.allocateContiguous(KIB, 2 * KIB, 4 * KIB);
    parts.get(2).write(0, MemorySegment.ofArray(pattern(4 * KIB, 2)));
    parts.get(1).close();
    try (Pin _ = parts.getFirst().pin()) {
      assertThat(pool.moveTo("host:0").skippedBuffers()).isEqualTo(2);
    }

    eventually(() -> parts.get(2).device().name().equals("host:0"));
    assertThat(addressOf(parts.get(2)) - addressOf(parts.getFirst())).isEqualTo(3 * KIB);
    assertPattern(parts.get(2), 2);
  }
}
