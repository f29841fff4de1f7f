package dev.berth.cuda;

import static dev.berth.cuda.Gpus.MIB;
import static jcuda.driver.CUresult.CUDA_ERROR_OUT_OF_MEMORY;
import static jcuda.driver.CUresult.CUDA_ERROR_UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.BerthException;
import dev.berth.DeviceLostException;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import dev.berth.spi.VirtualMemory;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stand-in checks after each test that a failed call left nothing behind. */
@ExtendWith(StandIn.class)
class FaultsTest {
  private final Gpus gpus = new Gpus();
  private DeviceAllocator memory;

  @BeforeEach
  void open() {
    memory = gpus.open("cuda:0");
  }

  @AfterEach
  void close() {
    memory.close();
    assertThat(gpus.freeBytes()).isEqualTo(gpus.totalBytes());
  }

  @ParameterizedTest
  @CsvSource({
    "cuMemCreate, 1",
    "cuMemCreate, 3",
    "cuMemMap, 1",
    "cuMemMap, 3",
    "cuMemSetAccess, 1"
  })
  void aMapThatFailsPartWayBacksNoPage(String function, int nth) {
    VirtualMemory pages = memory.capability(VirtualMemory.class).orElseThrow();
    Region range = pages.reserve(8 * MIB);

    StandIn.fail(function, nth, CUDA_ERROR_OUT_OF_MEMORY);
    assertThat(pages.map(range, 0, 8 * MIB)).isFalse();
    StandIn.fail(function, nth, CUDA_ERROR_UNKNOWN);
    assertThatThrownBy(() -> pages.map(range, 0, 8 * MIB))
        .isExactlyInstanceOf(BerthException.class)
        .hasMessage("cuda:0: " + function + " gave CUDA_ERROR_UNKNOWN (999)");

    pages.release(range);
  }

  @Test
  void anUnmapThatFailsPartWayLeavesEveryPageMapped() {
    VirtualMemory pages = memory.capability(VirtualMemory.class).orElseThrow();
    Region range = pages.reserve(8 * MIB);
    pages.map(range, 0, 8 * MIB);
    StandIn.fail("cuMemUnmap", 3, CUDA_ERROR_UNKNOWN);

    assertThatThrownBy(() -> pages.unmap(range, 0, 8 * MIB)).hasMessageContaining("cuMemUnmap");

    MemorySegment bytes = Gpus.pattern(1, 8 * MIB);
    memory.write(range, 0, bytes);
    assertThat(Gpus.holds(memory, range, 0, bytes)).isTrue();
    pages.unmap(range, 0, 8 * MIB);
    pages.release(range);
  }

  @Test
  void anUnmapThatCanNeitherBeFinishedNorUndoneLosesTheDevice() {
    VirtualMemory pages = memory.capability(VirtualMemory.class).orElseThrow();
    Region range = pages.reserve(4 * MIB);
    pages.map(range, 0, 4 * MIB);
    StandIn.fail("cuMemUnmap", 2, CUDA_ERROR_UNKNOWN);
    StandIn.fail("cuMemCreate", 1, CUDA_ERROR_OUT_OF_MEMORY);

    assertThatThrownBy(() -> pages.unmap(range, 0, 4 * MIB))
        .isInstanceOf(DeviceLostException.class)
        .hasMessageContainingAll("cuMemUnmap", "cannot be restored");

    pages.unmap(range, 2 * MIB, 2 * MIB);
    pages.release(range);
  }

  @Test
  void outOfMemoryIsARefusalAndNoError() {
    StandIn.fail("cuMemAlloc", 2, CUDA_ERROR_OUT_OF_MEMORY);
    StandIn.fail("cuMemAddressReserve", 1, CUDA_ERROR_OUT_OF_MEMORY);
    StandIn.fail("cuMemHostAlloc", 1, CUDA_ERROR_OUT_OF_MEMORY);

    assertThat(memory.allocate(MIB, 4096)).as("the second try, with slack").isNull();
    assertThat(memory.capability(VirtualMemory.class).orElseThrow().reserve(2 * MIB)).isNull();
    try (DeviceAllocator host = gpus.open("cuda-host:0")) {
      assertThat(host.allocate(MIB, 256)).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "cuCtxPushCurrent, 1", "cuMemHostAlloc, 1", "cuMemcpyHtoDAsync, 2", "cuMemcpyDtoHAsync, 2",
    "cuStreamSynchronize, 1", "cuMemsetD8Async, 1", "cuMemcpyDtoDAsync, 1", "cuMemGetInfo, 1",
    "cuEventCreate, 1", "cuEventRecord, 1", "cuEventSynchronize, 1", "cuEventQuery, 1",
    "cuStreamCreate, 1", "cuCtxSynchronize, 1"
  })
  void anErrorThatPassesNamesItsCallAndLeavesTheGpuUsable(String function, int nth) {
    Region region = memory.allocate(10 * MIB, 256);
    StandIn.fail(function, nth, CUDA_ERROR_UNKNOWN);

    assertThatThrownBy(() -> useEverything(region))
        .isExactlyInstanceOf(BerthException.class)
        .hasMessageContaining(function);

    useEverything(region);
    memory.free(region);
  }

  private void useEverything(Region region) {
    MemorySegment bytes = Gpus.pattern(1, 5 * MIB);
    memory.fill(region, 0, 100, (byte) 1);
    memory.write(region, 0, bytes);
    memory.copy(region, 0, region, 5 * MIB, 5 * MIB);
    assertThat(Gpus.holds(memory, region, 5 * MIB, bytes)).isTrue();
    assertThat(memory.freeBytes()).isPositive();
    Streams streams = memory.capability(Streams.class).orElseThrow();
    streams.destroyStream(streams.createStream());
    try (var fence = streams.record(0)) {
      fence.await();
      assertThat(fence.hasPassed()).isTrue();
    }
    memory.synchronize();
  }

  @ParameterizedTest
  @ValueSource(ints = {214, 226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911})
  void aStickyErrorLosesThatGpuAlone(int result) {
    try (DeviceAllocator other = gpus.open("cuda:1");
        DeviceAllocator host = gpus.open("cuda-host:0")) {
      StandIn.failForGood("cuCtxSynchronize", result);

      assertThatThrownBy(memory::synchronize)
          .isInstanceOf(DeviceLostException.class)
          .hasMessageContainingAll("cuda:0", String.valueOf(result));
      assertThatThrownBy(() -> memory.allocate(1, 256)).isInstanceOf(DeviceLostException.class);
      other.free(other.allocate(1, 256));
      host.synchronize();
    }
    StandIn.reset();
  }
}
