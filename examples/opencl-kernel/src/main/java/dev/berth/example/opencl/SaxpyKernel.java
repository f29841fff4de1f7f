package dev.berth.example.opencl;

import dev.berth.DeviceInfo;
import java.nio.IntBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL20;
import org.lwjgl.system.MemoryStack;

/** Plain OpenCL: all that it takes from Berth is handles and addresses. For one thread. */
final class SaxpyKernel implements AutoCloseable {
  private static final String SOURCE =
      """
      kernel void saxpy(float a, global const float *x, global float *y) {
        size_t i = get_global_id(0);
        y[i] += a * x[i];
      }
      """;

  private final long program;
  private final long kernel;

  SaxpyKernel(DeviceInfo device) {
    long context = device.nativeHandle("context");
    try (MemoryStack stack = MemoryStack.stackPush()) {
      IntBuffer status = stack.mallocInt(1);
      program = CL10.clCreateProgramWithSource(context, SOURCE, status);
      check(status.get(0));
      check(CL10.clBuildProgram(program, device.nativeHandle("device"), "", null, 0));
      kernel = CL10.clCreateKernel(program, "saxpy", status);
      check(status.get(0));
    }
  }

  void enqueue(long queue, long count, float a, long x, long y) {
    check(CL10.clSetKernelArg1f(kernel, 0, a));
    check(CL20.nclSetKernelArgSVMPointer(kernel, 1, x));
    check(CL20.nclSetKernelArgSVMPointer(kernel, 2, y));
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer size = stack.pointers(count);
      check(CL10.clEnqueueNDRangeKernel(queue, kernel, 1, null, size, null, null, null));
    }
  }

  @Override
  public void close() {
    check(CL10.clReleaseKernel(kernel));
    check(CL10.clReleaseProgram(program));
  }

  private static void check(int status) {
    if (status != CL10.CL_SUCCESS) {
      throw new IllegalStateException("OpenCL error " + status);
    }
  }
}
