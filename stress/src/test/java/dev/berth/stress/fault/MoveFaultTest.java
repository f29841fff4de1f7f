package dev.berth.stress.fault;

import static dev.berth.stress.fault.Rig.KIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Stream;
import dev.berth.stress.device.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MoveFaultTest {
  /** The steps of a move, by the device calls that they can take. */
  enum Step {
    ALLOCATE(Call.ALLOCATE, Call.MAP),
    WAIT_FOR_STREAM(Call.AWAIT_FENCE),
    WAIT_FOR_DEVICE(Call.SYNCHRONIZE),
    COPY(Call.COPY, Call.READ, Call.WRITE),
    FREE(Call.FREE, Call.UNMAP);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Call> calls;

    Step(Call... calls) {
      this.calls = Set.of(calls);
    }
  }

  /** The reasons to move. */
  enum Move {
    HOT_SWAP,
    MOVE_TO,
    DEFRAGMENT,
    SPILL_AND_PIN;

    void make(Rig rig, List<Buffer> buffers) {
      switch (this) {
        case HOT_SWAP -> {
          rig.swapGpu();
          rig.awaitSwap();
        }
        case MOVE_TO -> rig.pool.moveTo("host:0");
        case DEFRAGMENT -> rig.pool.defragment();
        case SPILL_AND_PIN -> {
          rig.admin.spill(rig.pool.name(), Long.MAX_VALUE);
          rig.pool.pinAll(buffers.toArray(Buffer[]::new)).close();
        }
      }
    }
  }

  static List<Arguments> cases() {
    List<Arguments> cases = new ArrayList<>();
    for (Rig.Setup setup : Rig.Setup.all()) {
      for (Move move : Move.values()) {
        for (Step step : Step.values()) {
          cases.add(Arguments.of(move, step, setup));
        }
      }
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aFaultLeavesEveryBufferWholeAndTheMoveCanBeRepeated(Move move, Step step, Rig.Setup setup) {
    try (Rig rig = new Rig(setup);
        Stream stream = rig.memory.createStream("gpu:0")) {
      List<Buffer> buffers = busyBuffers(rig, stream);
      AtomicBoolean armed = new AtomicBoolean(true);
      rig.faults.failWhen(call -> step.calls.contains(call) && armed.getAndSet(false));

      try {
        move.make(rig, buffers);
      } catch (BerthException e) {
        assertThat(e).hasMessageMatching("Device (gpu|host):0 .* injected fault .*");
      }

      rig.run(stream::synchronize);
      rig.verify();
      move.make(rig, buffers);
      assertThat(rig.faults.injected()).as("faults injected").isOne();
      rig.verify();
      rig.pool.pinAll(buffers.toArray(Buffer[]::new)).close();
      assertThat(rig.pool.stats().spilledBytes()).isZero();
      assertThat(rig.pool.stats().movedBuffers()).isGreaterThanOrEqualTo(buffers.size());
    }
  }

  /** Returns a buffer with a kernel behind a fence, one with a kernel behind none, and a group. */
  private static List<Buffer> busyBuffers(Rig rig, Stream stream) {
    Buffer fenced = rig.keep(() -> rig.pool.allocate(40 * KIB));
    Buffer exposed = rig.keep(() -> rig.pool.allocate(KIB));
    List<Buffer> group = rig.keepAll(() -> rig.pool.allocateContiguous(KIB, 20 * KIB));
    launch(rig, stream, fenced, fenced.pin(stream));
    launch(rig, stream, exposed, exposed.pin());
    return List.of(fenced, exposed, group.getFirst(), group.getLast());
  }

  private static void launch(Rig rig, Stream stream, Buffer buffer, Pin pin) {
    try (pin) {
      rig.gpu.launchFill(stream.nativeHandle(), pin.address(), 100, (byte) 7);
      rig.expected(buffer).asSlice(0, 100).fill((byte) 7);
    }
  }
}
