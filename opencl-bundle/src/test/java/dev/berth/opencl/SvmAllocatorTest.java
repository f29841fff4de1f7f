package dev.berth.opencl;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Fence;
import dev.berth.spi.HostAccess;
import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;

class SvmAllocatorTest {
  private static final long MIB = 1 << 20;

  private static final class Host implements HostBudget {
    private final long total;
    private long taken;

    Host(long total) {
      this.total = total;
    }

    @Override
    public boolean tryTake(long bytes) {
      boolean fits = bytes <= freeBytes();
      taken += fits ? bytes : 0;
      return fits;
    }

    @Override
    public void giveBack(long bytes) {
      taken -= bytes;
    }

    @Override
    public long totalBytes() {
      return total;
    }

    @Override
    public long freeBytes() {
      return total - taken;
    }
  }

  private static DeviceAllocator open(Device device) {
    Host host = new Host(1L << 40);
    return device.open(() -> host);
  }

  private static long handle(DeviceAllocator memory, String name) {
    return memory.nativeHandle(name).orElseThrow();
  }

  @Test
  void allocatorsOfOneDeviceShareItsCapacity() {
    try (DeviceAllocator first = open(Pocl.device("fine"));
        DeviceAllocator second = open(Pocl.device("coarse"))) {
      long largest = first.largestAllocation();
      assertThat(first.allocate(largest + 1, 128)).isNull();
      List<Region> all = new ArrayList<>();
      while (first.freeBytes() > 0) {
        all.add(first.allocate(Math.min(largest, first.freeBytes()), 128));
      }

      assertThat(second.allocate(1, 128)).isNull();

      all.forEach(first::free);
      assertThat(second.freeBytes()).isEqualTo(second.totalBytes());
    }
  }

  @Test
  void aDeviceInHostMemoryKeepsToTheHostBudget() {
    Host host = new Host(8 * MIB);
    try (DeviceAllocator memory = Pocl.device("auto").open(() -> host)) {
      Region region = memory.allocate(6 * MIB, 128);

      assertThat(host.freeBytes()).isEqualTo(2 * MIB);
      assertThat(memory.allocate(3 * MIB, 128)).isNull();
      memory.free(region);
      assertThat(memory.freeBytes()).isEqualTo(8 * MIB);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"coarse", "fine"})
  void aKernelOutlivesTheAllocatorInWhoseContextItWasBuilt(String grain) {
    Increment built;
    try (DeviceAllocator before = open(Pocl.device(grain))) {
      built = new Increment(handle(before, "context"), handle(before, "device"));
    }
    try (Increment kernel = built;
        DeviceAllocator after = open(Pocl.device(grain));
        Arena arena = Arena.ofConfined()) {
      Region region = after.allocate(64, 4096);
      after.fill(region, 0, 64, (byte) 0);

      kernel.enqueue(handle(after, "queue"), region.address(), 16);
      after.synchronize();

      MemorySegment result = arena.allocate(64);
      after.read(region, 0, result);
      after.free(region);
      assertThat(result.toArray(JAVA_INT)).containsOnly(1);
      Signals.assertJavaHandlesItsFaults();
    }
  }

  @Test
  void aFenceWaitsForTheWorkBeforeIt() {
    try (DeviceAllocator memory = open(Pocl.device("auto"))) {
      Streams streams = memory.capability(Streams.class).orElseThrow();
      long queue = streams.createStream();
      try (Gate gate = new Gate(streams.context(), queue);
          Fence fence = streams.record(queue)) {
        assertThat(fence.hasPassed()).isFalse();
        gate.open();
        fence.await();
        assertThat(fence.hasPassed()).isTrue();
      }
      streams.destroyStream(queue);
    }
  }

  @Test
  void aFenceAfterAbortedWorkPassesAndTheStreamGoesOn() {
    try (DeviceAllocator memory = open(Pocl.device("auto"));
        Arena arena = Arena.ofConfined()) {
      Streams streams = memory.capability(Streams.class).orElseThrow();
      long queue = streams.createStream();
      try (Gate gate = new Gate(streams.context(), queue);
          Fence fence = streams.record(queue)) {
        assertThat(fence.hasPassed()).isFalse();

        gate.fail();

        assertThat(CL10.clWaitForEvents(((EventFence) fence).event()))
            .isEqualTo(CL11.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        fence.await();
        assertThat(fence.hasPassed()).isTrue();
      }

      Region region = memory.allocate(64, 128);
      MemorySegment result = arena.allocate(64);
      memory.fill(region, 0, 64, (byte) 1);
      streams.read(queue, region, 0, result);
      memory.synchronize();
      streams.destroyStream(queue);
      memory.free(region);
      assertThat(result.toArray(JAVA_BYTE)).containsOnly(1);
    }
  }

  /** PoCL would run such a command, so the sign is that the copy is complete on return. */
  @ParameterizedTest
  @ValueSource(strings = {"coarse", "fine"})
  void memoryOfAnotherContextIsCopiedByTheHost(String grain) {
    try (DeviceAllocator memory = open(Pocl.devices(grain).get(0));
        DeviceAllocator other = open(Pocl.devices("fine").get(1));
        Arena arena = Arena.ofConfined()) {
      Region here = memory.allocate(64, 128);
      Region there = other.allocate(64, 128);
      memory.fill(here, 0, 64, (byte) 0);
      MemorySegment foreign = other.capability(HostAccess.class).orElseThrow().view(there, 8, 8);
      foreign.fill((byte) 1);
      Streams streams = memory.capability(Streams.class).orElseThrow();
      long queue = streams.createStream();
      MemorySegment result = arena.allocate(8);

      try (Gate gate = new Gate(streams.context(), queue)) {
        CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(gate::open);
        streams.write(queue, here, 0, foreign);
        memory.read(here, 0, result);
      }

      memory.synchronize();
      streams.destroyStream(queue);
      memory.free(here);
      other.free(there);
      assertThat(result.toArray(JAVA_BYTE)).containsOnly(1);
    }
  }

  @Test
  void refusesQueuesThatFencesCouldNotFollow() {
    List<Device> devices = Pocl.devices("auto");
    try (DeviceAllocator memory = open(devices.get(0));
        DeviceAllocator other = open(devices.get(1))) {
      Streams streams = memory.capability(Streams.class).orElseThrow();
      long unordered =
          CL10.nclCreateCommandQueue(
              streams.context(),
              handle(memory, "device"),
              CL10.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
              0);

      assertThatIllegalArgumentException()
          .isThrownBy(() -> streams.adoptStream(unordered))
          .withMessageContaining("out of order");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> streams.adoptStream(handle(other, "queue")))
          .withMessageContaining("is not a queue of opencl:");
      assertThatIllegalArgumentException().isThrownBy(() -> streams.adoptStream(0));
      CL10.clReleaseCommandQueue(unordered);
    }
  }
}
