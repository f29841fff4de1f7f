package dev.berth.it.container;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.Stream;
import dev.berth.it.Drivers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.Test;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL20;
import org.osgi.framework.Bundle;

/** Replaces the OpenCL bundle under load, while one kernel and one stream stay in use. */
public class OpenClSwapIT extends WithAccelerator {
  private static final String DEVICE = "opencl:0";

  @Test
  public void updatesLoseNoByteAndNoKernel() throws Exception {
    assumeTrue("PoCL is not installed", Drivers.expectsOpenCl());
    Bundle opencl = start("berth-lwjgl", "berth-opencl", DEVICE);
    try (Stream stream = manager().createStream(DEVICE);
        Pool pool = manager().createPool(PoolSpec.named("counter").on(DEVICE));
        Buffer counter = pool.allocate(Request.of(Integer.BYTES).zeroed())) {
      long kernel = build(stream);

      cycleUnderLoad(opencl, stream, List.of(DEVICE), () -> count(kernel, counter, stream));

      int[] count = new int[1];
      counter.read(0, MemorySegment.ofArray(count));
      assertThat(count[0]).isEqualTo(CYCLES);
    }
  }

  private static long build(Stream stream) {
    long program =
        CL10.clCreateProgramWithSource(
            stream.device().nativeHandle("context"),
            "kernel void count(global int *n) { ++*n; }",
            null);
    assertThat(CL10.clBuildProgram(program, stream.device().nativeHandle("device"), "", null, 0))
        .isZero();
    return CL10.clCreateKernel(program, "count", (int[]) null);
  }

  private static void count(long kernel, Buffer counter, Stream stream) {
    try (Pin pin = counter.pin(stream);
        Arena arena = Arena.ofConfined()) {
      long one = arena.allocateFrom(JAVA_LONG, 1).address();
      assertThat(CL20.nclSetKernelArgSVMPointer(kernel, 0, pin.address())).isZero();
      assertThat(
              CL10.nclEnqueueNDRangeKernel(stream.nativeHandle(), kernel, 1, 0, one, one, 0, 0, 0))
          .isZero();
    }
  }
}
