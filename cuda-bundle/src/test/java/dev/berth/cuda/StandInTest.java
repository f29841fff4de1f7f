package dev.berth.cuda;

import static dev.berth.cuda.Gpus.MIB;
import static dev.berth.jcuda.Handles.pointer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.BerthException;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Fence;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import dev.berth.spi.VirtualMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The other tests mean something only if the stand-in notices mistakes. */
@ExtendWith(StandIn.class)
class StandInTest {
  private final Gpus gpus = new Gpus();

  private static void assertViolation(ThrowingCallable mistake) {
    long before = StandIn.get("violations");
    assertThatThrownBy(mistake).isInstanceOf(BerthException.class);
    assertThat(StandIn.get("violations")).isEqualTo(before + 1);
  }

  @Test
  void needsACurrentContextAndAccess() {
    try (DeviceAllocator first = gpus.open("cuda:0");
        DeviceAllocator second = gpus.open("cuda:1")) {
      Region region = first.allocate(100, 256);

      assertThat(JCudaDriver.cuMemFree(pointer(region.address())))
          .isEqualTo(CUresult.CUDA_ERROR_INVALID_CONTEXT);
      assertViolation(() -> second.fill(region, 0, 100, (byte) 1));
      assertViolation(() -> first.fill(region, 0, 101, (byte) 1));
      assertThat(region.address()).as("beyond the host's addresses").isGreaterThan(1L << 47);
      first.free(region);
    }
    StandIn.reset();
  }

  @Test
  void keepsTheRulesOfMapping() {
    try (DeviceAllocator memory = gpus.open("cuda:0")) {
      VirtualMemory pages = memory.capability(VirtualMemory.class).orElseThrow();
      Region range = pages.reserve(4 * MIB);

      assertViolation(() -> pages.map(range, MIB, 2 * MIB));
      assertViolation(() -> pages.map(range, 4 * MIB, 2 * MIB));
      pages.map(range, 0, 2 * MIB);
      assertViolation(() -> pages.map(range, 0, 2 * MIB));
      assertViolation(() -> memory.fill(range, MIB, 2 * MIB, (byte) 1));
      assertViolation(() -> pages.unmap(range, 2 * MIB, 2 * MIB));
      assertViolation(() -> pages.release(range));
      pages.unmap(range, 0, 2 * MIB);
      pages.release(range);
    }
    StandIn.reset();
  }

  @Test
  void runsWorkLateAndGuardsItsMemoryUntilThen() {
    try (DeviceAllocator memory = gpus.open("cuda:0")) {
      Streams streams = memory.capability(Streams.class).orElseThrow();
      Region region = memory.allocate(8, 256);
      MemorySegment host = Arena.ofAuto().allocate(8);
      memory.fill(region, 0, 8, (byte) 'x');
      long stream = streams.createStream();

      StandIn.hold(stream, true);
      streams.read(stream, region, 0, host.asSlice(0, 1));
      assertThat(host.getString(0)).isEmpty();
      try (Fence fence = streams.record(stream)) {
        assertThat(fence.hasPassed()).isFalse();
        assertViolation(() -> memory.free(region));
        StandIn.hold(stream, false);
        fence.await();
      }

      assertThat(host.getString(0)).isEqualTo("x");
      memory.free(region);
      streams.destroyStream(stream);
    }
    StandIn.reset();
  }
}
