package dev.berth.trace.replay;

import static dev.berth.trace.Snapshots.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Allocator;
import dev.berth.MemoryManager;
import dev.berth.Registration;
import dev.berth.Request;
import dev.berth.admin.Admin;
import dev.berth.trace.Inputs;
import dev.berth.trace.event.Trace;
import dev.berth.trace.history.Gap;
import dev.berth.trace.history.History;
import dev.berth.trace.history.Holder;
import dev.berth.trace.history.Placement;
import java.lang.foreign.Arena;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReplayTest {
  private static final long GIB = 1L << 30;

  private final MemoryManager host = MemoryManager.open();

  @AfterEach
  void close() {
    host.close();
  }

  /** Takes rows of lower, upper and size. */
  private static Trace trace(long... rows) {
    var text = new StringBuilder("id,lower,upper,size\n");
    for (int i = 0; i < rows.length; i += 3) {
      text.append("b%s,%s,%s,%s\n".formatted(i / 3, rows[i], rows[i + 1], rows[i + 2]));
    }
    return Inputs.read(text.toString()).trace();
  }

  private Run replay(Trace trace, ReplaySpec spec) {
    return Replay.run(Admin.of(host), trace, spec, _ -> {});
  }

  private static ReplaySpec capped(long capacity, boolean movable) {
    return new ReplaySpec("sim", "expandable", Map.of(), capacity, movable, false, 1, false);
  }

  private static ReplaySpec verifying(String device) {
    return new ReplaySpec(device, "direct", Map.of(), Allocator.UNLIMITED, false, true, 1, false);
  }

  @Test
  void theSimulatedDeviceHoldsTheLargestBufferInWholePages() {
    Run run = replay(trace(0, 2, Request.MAX_SIZE, 1, 2, 1), ReplaySpec.simulating("expandable"));
    assertThat(run.failedAllocations()).isZero();
    assertThat(run.peakReservedBytes()).isEqualTo(Request.MAX_SIZE + 2 * MIB);
  }

  @Test
  void everyCallToTheDeviceIsCounted() {
    Run run =
        replay(trace(0, 1, 4 * MIB, 1, 3, 2 * MIB, 2, 3, 6 * MIB), ReplaySpec.simulating("direct"));
    assertThat(run.deviceCalls()).isEqualTo(6);
    assertThat(run.peakReservedBytes()).isEqualTo(8 * MIB);
  }

  @Test
  void aFailedAllocationIsCountedAndTheRunGoesOn() {
    Run run =
        replay(trace(0, 2, GIB, 1, 2, GIB, 2, 3, GIB + 2 * MIB), capped(GIB + 2 * MIB, false));
    assertThat(run.failedAllocations()).isOne();
    assertThat(run.firstFailure().orElseThrow()).startsWith("event 2: ");
    assertThat(run.peakReservedBytes()).isEqualTo(GIB + 2 * MIB);
  }

  @Test
  void onlyMovableBuffersAreSpilledAndThatTakesNoHostMemory() {
    Trace trace = trace(0, 2, 400 * GIB, 1, 2, 400 * GIB);
    for (boolean movable : new boolean[] {false, true}) {
      Run run =
          replay(
              trace,
              new ReplaySpec(
                  "sim",
                  "expandable",
                  Map.of("spill", "true"),
                  500 * GIB,
                  movable,
                  false,
                  1,
                  false));
      assertThat(run.failedAllocations()).isEqualTo(movable ? 0 : 1);
      assertThat(run.movedBuffers()).isEqualTo(movable ? 1 : 0);
    }
  }

  @Test
  void aRepeatReleasesWhatIsLeftAndFindsThePoolWarm() {
    Trace leaky = Inputs.read("Action,Pointer,Size\nallocate,1,67108864\n").trace();
    Run run =
        replay(
            leaky, new ReplaySpec("sim", "expandable", Map.of(), 64 * MIB, false, false, 3, false));
    assertThat(run.failedAllocations()).isZero();
    assertThat(run.deviceCalls()).isPositive();
    assertThat(run.deviceCallsLastRepeat()).isZero();
  }

  @Test
  void verifyingFindsNothingWrongWithRealMemory() {
    Run run = replay(trace(0, 3, MIB + 3, 1, 2, 1, 1, 4, 0, 2, 4, 700_000), verifying("cpu:0"));
    assertThat(run.corruptBuffers()).isZero();
  }

  @Test
  void verifyingCatchesADeviceThatHandsOutTheSameBytesTwice() {
    try (Arena arena = Arena.ofShared();
        Registration _ = Admin.of(host).register(new Aliasing(arena), 0, "test")) {
      Run run = replay(trace(0, 3, MIB, 1, 2, MIB, 3, 4, MIB), verifying("faulty:0"));
      assertThat(run.corruptBuffers()).isOne();
    }
  }

  @Test
  void theSimulatedDeviceCannotBeVerified() {
    assertThatThrownBy(() -> verifying("sim:0")).hasMessageContaining("--device cpu:0");
  }

  @Test
  void anAbandonedReplayGivesItsMemoryBack() {
    var rows = new StringBuilder("Action,Pointer,Size\n");
    IntStream.range(1, 300).forEach(i -> rows.append("allocate,").append(i).append(",4096\n"));
    Trace trace = Inputs.read(rows.toString()).trace();
    try (Arena arena = Arena.ofShared()) {
      var device = new Aliasing(arena);
      LongConsumer cancel =
          _ -> {
            assertThat(device.regionsOut).hasPositiveValue();
            throw new CancellationException();
          };
      try (Registration _ = Admin.of(host).register(device, 0, "test")) {
        assertThatThrownBy(() -> Replay.run(Admin.of(host), trace, verifying("faulty:0"), cancel))
            .isInstanceOf(CancellationException.class);
        assertThat(device.regionsOut).hasValue(0);
      }
    }
  }

  @Test
  void theHistoryShowsWhereEachBufferLayAndWhatWasIdleAtThePeak() {
    Trace trace = trace(0, 1, 4 * MIB, 0, 3, 4 * MIB, 2, 3, 8 * MIB);
    var spec =
        new ReplaySpec("sim", "expandable", Map.of(), Allocator.UNLIMITED, false, false, 2, true);
    History history = replay(trace, spec).history().orElseThrow();
    assertThat(history.placements())
        .containsExactly(
            new Placement("b0", 0, 2, 0, 4 * MIB),
            new Placement("b1", 1, 4, 4 * MIB, 4 * MIB),
            new Placement("b2", 3, 5, 8 * MIB, 8 * MIB));
    assertThat(history.peakEvent()).isEqualTo(3);
    assertThat(history.gapsAtPeak()).containsExactly(new Gap(0, 4 * MIB));
    assertThat(history.holdersAtPeak().getFirst()).isEqualTo(new Holder("b2", 8 * MIB, 1));
  }
}
