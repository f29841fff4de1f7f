package dev.berth.example.cuda;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.berth.DeviceInfo;
import dev.berth.jcuda.Handles;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/**
 * Plain JCuda: all that it takes from Berth is handles and addresses. The device's context is
 * current on the creating thread, which must be a platform thread, until this is closed.
 */
final class SaxpyKernel implements AutoCloseable {
  private static final int THREADS = 256;

  /** PTX, which the driver compiles, so that the example needs no toolkit. */
  private static final String SOURCE =
      """
      .version 6.0
      .target sm_50
      .address_size 64

      // if (i < n) y[i] += a * x[i]
      .visible .entry saxpy(.param .u32 n, .param .f32 a, .param .u64 x, .param .u64 y) {
        .reg .pred %outside;
        .reg .u32 %i, %block, %threads, %thread, %n;
        .reg .u64 %x, %y;
        .reg .f32 %a, %xi, %yi;

        mov.u32 %block, %ctaid.x;
        mov.u32 %threads, %ntid.x;
        mov.u32 %thread, %tid.x;
        mad.lo.u32 %i, %block, %threads, %thread;
        ld.param.u32 %n, [n];
        setp.ge.u32 %outside, %i, %n;
        @%outside ret;

        ld.param.f32 %a, [a];
        ld.param.u64 %x, [x];
        ld.param.u64 %y, [y];
        mad.wide.u32 %x, %i, 4, %x;
        mad.wide.u32 %y, %i, 4, %y;
        ld.f32 %xi, [%x];
        ld.f32 %yi, [%y];
        fma.rn.f32 %yi, %a, %xi, %yi;
        st.f32 [%y], %yi;
        ret;
      }
      """;

  private final CUmodule module = new CUmodule();
  private final CUfunction function = new CUfunction();

  SaxpyKernel(DeviceInfo device) {
    check(JCudaDriver.cuCtxPushCurrent(Handles.context(device.nativeHandle("context"))));
    check(JCudaDriver.cuModuleLoadData(module, (SOURCE + '\0').getBytes(US_ASCII)));
    check(JCudaDriver.cuModuleGetFunction(function, module, "saxpy"));
  }

  void launch(long stream, int count, float a, long x, long y) {
    Pointer arguments =
        Pointer.to(
            Pointer.to(new int[] {count}),
            Pointer.to(new float[] {a}),
            Pointer.to(new long[] {x}),
            Pointer.to(new long[] {y}));
    int blocks = Math.ceilDiv(count, THREADS);
    check(
        JCudaDriver.cuLaunchKernel(
            function, blocks, 1, 1, THREADS, 1, 1, 0, Handles.stream(stream), arguments, null));
  }

  @Override
  public void close() {
    check(JCudaDriver.cuModuleUnload(module));
    check(JCudaDriver.cuCtxPopCurrent(new CUcontext()));
  }

  private static void check(int status) {
    if (status != CUresult.CUDA_SUCCESS) {
      throw new IllegalStateException(CUresult.stringFor(status));
    }
  }
}
