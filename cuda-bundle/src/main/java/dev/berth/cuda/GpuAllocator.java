package dev.berth.cuda;

import static dev.berth.jcuda.Handles.pointer;

import dev.berth.DeviceLostException;
import dev.berth.jcuda.Handles;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** An open GPU. */
final class GpuAllocator implements DeviceAllocator {
  private final Context gpu;
  private final GpuStreams streams;
  private final Transfers transfers;
  private final List<Object> capabilities;

  GpuAllocator(Context gpu, @Nullable GpuPages pages, GpuStreams streams, Transfers transfers) {
    this.gpu = gpu;
    this.streams = streams;
    this.transfers = transfers;
    Peers peers = new Peers(gpu, pages, streams, transfers);
    this.capabilities = pages == null ? List.of(streams, peers) : List.of(streams, peers, pages);
  }

  @Override
  public @Nullable Region allocate(long size, long alignment) {
    return Allocation.aligned(size, alignment, this::take, (base, _) -> giveBack(base));
  }

  @Override
  public void free(Region region) {
    giveBack(((Allocation) region).base());
  }

  @Override
  public void read(Region region, long offset, MemorySegment into) {
    transfers.read(region, offset, into);
  }

  @Override
  public void write(Region region, long offset, MemorySegment from) {
    transfers.write(region, offset, from);
  }

  @Override
  public void copy(Region from, long fromOffset, Region to, long toOffset, long length) {
    transfers.complete(stream -> streams.copy(stream, from, fromOffset, to, toOffset, length));
  }

  @Override
  public void fill(Region region, long offset, long length, byte value) {
    CUdeviceptr start = pointer(region.address() + offset);
    transfers.complete(
        handle -> {
          CUstream stream = Handles.stream(handle);
          gpu.run(
              "cuMemsetD8Async", () -> JCudaDriver.cuMemsetD8Async(start, value, length, stream));
        });
  }

  @Override
  public long totalBytes() {
    return gpu.hardware().totalBytes();
  }

  @Override
  public long freeBytes() {
    long[] free = new long[1];
    gpu.run("cuMemGetInfo", () -> JCudaDriver.cuMemGetInfo(free, new long[1]));
    return free[0];
  }

  @Override
  public long alignment() {
    return Allocation.ALIGNMENT;
  }

  @Override
  public void synchronize() {
    gpu.run("cuCtxSynchronize", JCudaDriver::cuCtxSynchronize);
  }

  @Override
  public OptionalLong nativeHandle(String name) {
    return switch (name) {
      case "context" -> OptionalLong.of(streams.context());
      case "device" -> OptionalLong.of(Handles.valueOf(gpu.hardware().device()));
      default -> OptionalLong.empty();
    };
  }

  @Override
  public <T> Optional<T> capability(Class<T> type) {
    return capabilities.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  @Override
  public void close() {
    try {
      transfers.close();
      streams.close();
    } catch (DeviceLostException _) {
      // The driver frees nothing in a failed context, and the loss was reported before.
    }
  }

  private long take(long size) {
    CUdeviceptr result = new CUdeviceptr();
    // A call that fails leaves garbage in the pointer.
    return gpu.tryRun("cuMemAlloc", () -> JCudaDriver.cuMemAlloc(result, size))
        ? Handles.valueOf(result)
        : 0;
  }

  private void giveBack(long base) {
    CUdeviceptr start = pointer(base);
    gpu.run("cuMemFree", () -> JCudaDriver.cuMemFree(start));
  }
}
