package dev.berth.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL20;

/** A real kernel, which adds one to each int. */
final class Increment implements AutoCloseable {
  private final long program;
  private final long kernel;

  Increment(long context, long device) {
    program =
        CL10.clCreateProgramWithSource(
            context, "kernel void increment(global int *v) { v[get_global_id(0)]++; }", null);
    assertThat(CL10.clBuildProgram(program, device, "", null, 0)).isZero();
    kernel = CL10.clCreateKernel(program, "increment", (int[]) null);
  }

  /** Queues the kernel over a multiple of 16 ints. One group size means one compilation. */
  void enqueue(long queue, long address, long count) {
    try (Arena arena = Arena.ofConfined()) {
      long global = arena.allocateFrom(JAVA_LONG, count).address();
      long local = arena.allocateFrom(JAVA_LONG, 16).address();
      assertThat(CL20.nclSetKernelArgSVMPointer(kernel, 0, address)).isZero();
      assertThat(CL10.nclEnqueueNDRangeKernel(queue, kernel, 1, 0, global, local, 0, 0, 0))
          .isZero();
    }
  }

  @Override
  public void close() {
    CL10.clReleaseKernel(kernel);
    CL10.clReleaseProgram(program);
  }
}
