package dev.berth.cuda;

import static dev.berth.jcuda.Handles.pointer;
import static jcuda.driver.CUevent_flags.CU_EVENT_BLOCKING_SYNC;
import static jcuda.driver.CUevent_flags.CU_EVENT_DISABLE_TIMING;

import dev.berth.jcuda.Handles;
import dev.berth.spi.Fence;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import java.lang.foreign.MemorySegment;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/** The streams of one GPU, with events as their fences. */
final class GpuStreams implements Streams {
  private static final long PER_THREAD_STREAM = 0x2;
  private static final int MOST_SPARE_EVENTS = 1024;

  private final Context gpu;

  /** Recording an event again, passed or not, saves a fence two of its calls. */
  private final Queue<CUevent> spareEvents = new ArrayBlockingQueue<>(MOST_SPARE_EVENTS);

  GpuStreams(Context gpu) {
    this.gpu = gpu;
  }

  @Override
  public long context() {
    return Handles.valueOf(gpu.handle());
  }

  @Override
  public long createStream() {
    return create(CUstream_flags.CU_STREAM_NON_BLOCKING);
  }

  long create(int flags) {
    CUstream stream = new CUstream();
    gpu.run("cuStreamCreate", () -> JCudaDriver.cuStreamCreate(stream, flags));
    return Handles.valueOf(stream);
  }

  @Override
  public void destroyStream(long handle) {
    CUstream stream = Handles.stream(handle);
    gpu.run("cuStreamDestroy", () -> JCudaDriver.cuStreamDestroy(stream));
  }

  @Override
  public void adoptStream(long handle) {
    if (handle == PER_THREAD_STREAM) {
      throw new IllegalArgumentException(
          "CU_STREAM_PER_THREAD is another stream on each thread, so fences cannot follow it");
    }
    CUstream stream = Handles.stream(handle);
    CUcontext owner = new CUcontext();
    gpu.run("cuStreamGetCtx", () -> JCudaDriver.cuStreamGetCtx(stream, owner));
    if (Handles.valueOf(owner) != context()) {
      throw new IllegalArgumentException(
          "The stream 0x%x is not in the primary context of %s"
              .formatted(handle, gpu.hardware().name()));
    }
  }

  @Override
  public Fence record(long handle) {
    CUstream stream = Handles.stream(handle);
    CUevent spare = spareEvents.poll();
    CUevent event = spare != null ? spare : createEvent();
    int status = gpu.status(() -> JCudaDriver.cuEventRecord(event, stream));
    if (status != CUresult.CUDA_SUCCESS) {
      recycle(event);
    }
    gpu.check("cuEventRecord", status);
    return new EventFence(event);
  }

  @Override
  public void copy(
      long handle, Region from, long fromOffset, Region to, long toOffset, long length) {
    CUdeviceptr source = pointer(from.address() + fromOffset);
    CUdeviceptr target = pointer(to.address() + toOffset);
    CUstream stream = Handles.stream(handle);
    gpu.run(
        "cuMemcpyDtoDAsync", () -> JCudaDriver.cuMemcpyDtoDAsync(target, source, length, stream));
  }

  @Override
  public void read(long handle, Region region, long offset, MemorySegment into) {
    CUdeviceptr source = pointer(region.address() + offset);
    CUdeviceptr target = pointer(into.address());
    CUstream stream = Handles.stream(handle);
    gpu.run(
        "cuMemcpyDtoHAsync",
        () -> JCudaDriver.cuMemcpyDtoHAsync(target, source, into.byteSize(), stream));
  }

  @Override
  public void write(long handle, Region region, long offset, MemorySegment from) {
    CUdeviceptr source = pointer(from.address());
    CUdeviceptr target = pointer(region.address() + offset);
    CUstream stream = Handles.stream(handle);
    gpu.run(
        "cuMemcpyHtoDAsync",
        () -> JCudaDriver.cuMemcpyHtoDAsync(target, source, from.byteSize(), stream));
  }

  void synchronize(long handle) {
    CUstream stream = Handles.stream(handle);
    gpu.run("cuStreamSynchronize", () -> JCudaDriver.cuStreamSynchronize(stream));
  }

  void close() {
    for (CUevent event = spareEvents.poll(); event != null; event = spareEvents.poll()) {
      destroy(event);
    }
  }

  private CUevent createEvent() {
    CUevent event = new CUevent();
    int flags = CU_EVENT_DISABLE_TIMING | CU_EVENT_BLOCKING_SYNC;
    gpu.run("cuEventCreate", () -> JCudaDriver.cuEventCreate(event, flags));
    return event;
  }

  private void recycle(CUevent event) {
    if (!spareEvents.offer(event)) {
      destroy(event);
    }
  }

  private void destroy(CUevent event) {
    gpu.run("cuEventDestroy", () -> JCudaDriver.cuEventDestroy(event));
  }

  private final class EventFence implements Fence {
    private final CUevent event;

    EventFence(CUevent event) {
      this.event = event;
    }

    @Override
    public boolean hasPassed() {
      int status = gpu.status(() -> JCudaDriver.cuEventQuery(event));
      if (status == CUresult.CUDA_ERROR_NOT_READY) {
        return false;
      }
      gpu.check("cuEventQuery", status);
      return true;
    }

    @Override
    public void await() {
      gpu.run("cuEventSynchronize", () -> JCudaDriver.cuEventSynchronize(event));
    }

    @Override
    public void close() {
      recycle(event);
    }
  }
}
