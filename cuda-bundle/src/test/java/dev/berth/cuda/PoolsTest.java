package dev.berth.cuda;

import static dev.berth.cuda.Gpus.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.DeviceInfo;
import dev.berth.DeviceLostException;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Stream;
import jcuda.driver.CUresult;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolsTest extends WithManager {
  @Test
  void expandableMapsOnlyThePagesInUse() {
    long before = StandIn.get("used 0");
    try (Pool pool = pool("cuda:0");
        Buffer buffer = filled(pool, 1, 5 * MIB)) {
      assertFilled(buffer, 1);
      assertThat(StandIn.get("used 0") - before).isEqualTo(6 * MIB);
      assertThat(StandIn.get("cuMemAlloc")).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void buffersMoveBetweenGpusWithOrWithoutPeerAccess(boolean peers) {
    StandIn.set("peers", peers ? 1 : 0);
    try (Pool pool = pool("cuda:0", "cuda:1", "cuda-host:0", "cpu:0");
        Buffer buffer = filled(pool, 2, 5 * MIB + 1)) {
      for (String device : new String[] {"cuda:1", "cuda-host:0", "cuda:0", "cpu:0", "cuda:1"}) {
        pool.moveTo(device);
        assertThat(buffer.device().name()).isEqualTo(device);
        assertFilled(buffer, 2);
      }
      assertThat(StandIn.get("cuMemcpyPeerAsync")).isEqualTo(peers ? 1 : 0);
      assertThat(StandIn.get("pageable copies")).isZero();
    }
  }

  @Test
  void outOfMemoryTakesBackAnotherPoolsIdlePagesAndThenExplainsItself() {
    try (Pool idle = pool("cuda:0");
        Pool busy = pool("cuda:0")) {
      idle.allocate(40 * MIB).close();

      try (Buffer _ = busy.allocate(40 * MIB)) {
        assertThat(idle.stats().reservedBytes()).isLessThanOrEqualTo(24 * MIB);
        assertThatThrownBy(() -> idle.allocate(40 * MIB))
            .isInstanceOf(OutOfDeviceMemoryException.class)
            .hasMessageContaining("cuda:0");
      }
    }
  }

  @Test
  void outOfMemorySpillsThroughPageLockedMemory() {
    try (Pool pool = memory.createPool(PoolSpec.named("p").on("cuda:0").option("spill", "true"));
        Buffer first = filled(pool, 3, 34 * MIB);
        Buffer _ = pool.allocate(34 * MIB)) {
      assertThat(first.info().isSpilled()).isTrue();

      first.pin().close();

      assertThat(first.info().isSpilled()).isFalse();
      assertFilled(first, 3);
      assertThat(StandIn.get("pageable copies")).isZero();
    }
  }

  @Test
  @Tag("loses-a-gpu")
  void aStickyErrorLosesTheGpusBuffersAndThePoolGoesOnWithTheNext() {
    try (Pool pool = pool("cuda:1", "cuda:0");
        Buffer lost = filled(pool, 4, MIB)) {
      DeviceInfo gpu = lost.device();
      StandIn.failForGood("cuStreamSynchronize", CUresult.CUDA_ERROR_ILLEGAL_ADDRESS);

      assertThatThrownBy(() -> lost.fill((byte) 0))
          .isInstanceOf(DeviceLostException.class)
          .hasMessageContaining("CUDA_ERROR_ILLEGAL_ADDRESS");

      assertThat(gpu.state()).isEqualTo(DeviceInfo.State.LOST);
      assertThatThrownBy(() -> assertFilled(lost, 4)).isInstanceOf(DeviceLostException.class);
      try (Buffer next = filled(pool, 5, MIB)) {
        assertThat(next.device().name()).isEqualTo("cuda:0");
        assertFilled(next, 5);
      }
    }
  }

  @Test
  @Tag("loses-a-gpu")
  void aCopyToAGpuThatHasFailedLosesOnlyThatGpu() {
    try (Pool healthy = pool("cuda:0");
        Pool failing = pool("cuda:1");
        Buffer source = filled(healthy, 6, MIB);
        Buffer target = failing.allocate(MIB)) {
      DeviceInfo gpu = target.device();
      source.copyTo(0, target, 0, MIB);
      assertThat(StandIn.get("cuMemcpyPeerAsync")).isOne();
      StandIn.set("sticky 1", CUresult.CUDA_ERROR_ILLEGAL_ADDRESS);

      assertThatThrownBy(() -> source.copyTo(0, target, 0, MIB))
          .isInstanceOf(DeviceLostException.class)
          .hasMessageContaining("cuda:1");

      assertFilled(source, 6);
      assertThat(gpu.state()).isEqualTo(DeviceInfo.State.LOST);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("loses-a-gpu")
  void pageLockedBuffersOutliveTheGpus(boolean allFail) {
    try (Pool pool = memory.createPool(PoolSpec.named("p").on("cuda-host:0").strategy("direct"));
        Buffer kept = filled(pool, 7, MIB)) {
      Buffer released = pool.allocate(MIB);
      StandIn.set("sticky 0", CUresult.CUDA_ERROR_ILLEGAL_ADDRESS);
      StandIn.set("sticky 1", allFail ? CUresult.CUDA_ERROR_ILLEGAL_ADDRESS : 0);

      released.close();
      try (Buffer later = filled(pool, 8, MIB)) {
        assertFilled(later, 8);
      }

      assertFilled(kept, 7);
    }
  }

  @Test
  void wrappingAnotherGpusStreamIsAnIllegalArgument() {
    try (Stream foreign = memory.createStream("cuda:1")) {
      assertThatThrownBy(() -> memory.wrapStream("cuda:0", foreign.nativeHandle()))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("not in the primary context of cuda:0");
    }
  }
}
