package dev.berth.benchmarks.cuda;

import dev.berth.Stream;
import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import dev.berth.jcuda.Handles;
import java.util.Arrays;
import java.util.OptionalLong;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/**
 * {@code cuMemAlloc}, or {@code cuMemAllocAsync} with its default pool, through JCuda. The context
 * stays current on the creating thread, and nothing waits for the stream, so that pool never
 * shrinks.
 */
final class DriverSubject implements Subject {
  private final CUstream stream;
  private final boolean async;

  DriverSubject(Stream stream, boolean async) {
    this.stream = Handles.stream(stream.nativeHandle());
    this.async = async;
    check(JCudaDriver.cuCtxPushCurrent(Handles.context(stream.device().nativeHandle("context"))));
  }

  @Override
  public Slots slots(int count) {
    CUdeviceptr[] pointers = new CUdeviceptr[count];
    Arrays.setAll(pointers, _ -> new CUdeviceptr());
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        check(
            async
                ? JCudaDriver.cuMemAllocAsync(pointers[slot], size, stream)
                : JCudaDriver.cuMemAlloc(pointers[slot], size));
      }

      @Override
      public void release(int slot) {
        check(
            async
                ? JCudaDriver.cuMemFreeAsync(pointers[slot], stream)
                : JCudaDriver.cuMemFree(pointers[slot]));
      }

      @Override
      public long address(int slot) {
        return Handles.valueOf(pointers[slot]);
      }
    };
  }

  @Override
  public OptionalLong heldBytes() {
    return OptionalLong.empty();
  }

  @Override
  public void close() {
    check(JCudaDriver.cuCtxPopCurrent(new CUcontext()));
  }

  private static void check(int status) {
    if (status != CUresult.CUDA_SUCCESS) {
      throw new IllegalStateException(CUresult.stringFor(status));
    }
  }
}
