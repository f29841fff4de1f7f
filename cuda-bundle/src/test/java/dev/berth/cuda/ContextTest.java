package dev.berth.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.berth.jcuda.Handles;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Fence;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import dev.berth.spi.VirtualMemory;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jcuda.driver.CUcontext;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StandIn.class)
class ContextTest {
  private final Gpus gpus = new Gpus();

  private static long current() {
    CUcontext context = new CUcontext();
    JCudaDriver.cuCtxGetCurrent(context);
    return Handles.valueOf(context);
  }

  @Test
  void leavesTheCallersContextAsItWas() {
    try (DeviceAllocator first = gpus.open("cuda:0");
        DeviceAllocator second = gpus.open("cuda:1")) {
      assertThat(current()).isZero();
      long callers = second.nativeHandle("context").orElseThrow();
      JCudaDriver.cuCtxPushCurrent(Handles.context(callers));
      long usedThere = StandIn.get("used 1");

      Region region = first.allocate(1024, 256);
      assertThat(first.allocate(1L << 40, 256)).isNull();

      assertThat(current()).isEqualTo(callers);
      assertThat(StandIn.get("used 1")).isEqualTo(usedThere);
      JCudaDriver.cuCtxPopCurrent(new CUcontext());
      first.free(region);
    }
    assertThat(StandIn.get("cuDevicePrimaryCtxRelease")).isZero();
  }

  @Test
  void pageLockedMemoryStartsNoContextWhileAnotherRuns() {
    StandIn.set("retains 0", 0);
    try (DeviceAllocator _ = gpus.open("cuda:1");
        DeviceAllocator host = gpus.open("cuda-host:0")) {
      host.free(host.allocate(1024, 256));
    }
    assertThat(StandIn.get("cuMemHostAlloc")).isOne();
    assertThat(StandIn.get("retains 0")).isZero();
  }

  @Test
  void worksFromVirtualThreadsThatChangeCarrier() throws Exception {
    try (DeviceAllocator memory = gpus.open("cuda:1");
        var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      VirtualMemory pages = memory.capability(VirtualMemory.class).orElseThrow();
      Callable<Boolean> task =
          () -> {
            Region range = pages.reserve(pages.pageSize());
            Thread.sleep(1);
            pages.map(range, 0, range.size());
            var bytes = Gpus.pattern(range.address(), 512);
            memory.write(range, 0, bytes);
            Thread.sleep(1);
            boolean intact = Gpus.holds(memory, range, 0, bytes);
            pages.unmap(range, 0, range.size());
            pages.release(range);
            return intact && current() == 0;
          };

      assertThat(threads.invokeAll(Collections.nCopies(200, task)))
          .map(Future::resultNow)
          .containsOnly(true);
    }
  }

  @Test
  void worksWhenTheApplicationTurnsOnJCudasExceptions() {
    JCudaDriver.setExceptionsEnabled(true);
    try (DeviceAllocator memory = gpus.open("cuda:0")) {
      Streams streams = memory.capability(Streams.class).orElseThrow();
      StandIn.fail("cuEventQuery", 1, 600);

      assertThat(memory.allocate(1L << 40, 256)).isNull();
      try (Fence fence = streams.record(0)) {
        assertThat(fence.hasPassed()).isFalse();
      }
    } finally {
      JCudaDriver.setExceptionsEnabled(false);
    }
  }

  @Test
  void refusesStreamsThatFencesCouldNotFollow() {
    try (DeviceAllocator first = gpus.open("cuda:0");
        DeviceAllocator second = gpus.open("cuda:1")) {
      Streams here = first.capability(Streams.class).orElseThrow();
      Streams there = second.capability(Streams.class).orElseThrow();
      long foreign = there.createStream();

      here.adoptStream(0);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> here.adoptStream(foreign))
          .withMessageContaining("primary context of cuda:0");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> here.adoptStream(Handles.valueOf(JCudaDriver.CU_STREAM_PER_THREAD)))
          .withMessageContaining("CU_STREAM_PER_THREAD");
      there.destroyStream(foreign);
    }
  }
}
