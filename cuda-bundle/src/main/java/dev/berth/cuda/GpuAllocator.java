package dev.berth.cuda;

import static dev.berth.jcuda.Handles.pointer;

import dev.berth.DeviceLostException;
import dev.berth.jcuda.Handles;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.PeerCopy;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** An open GPU. */
final class GpuAllocator implements DeviceAllocator, PeerCopy {
  private final Context gpu;
  private final @Nullable GpuPages pages;
  private final GpuStreams streams;
  private final Transfers transfers;

  /** By ordinal, whether this GPU has access to another. */
  private final Map<Integer, Boolean> peers = new ConcurrentHashMap<>();

  GpuAllocator(Context gpu, @Nullable GpuPages pages, GpuStreams streams, Transfers transfers) {
    this.gpu = gpu;
    this.pages = pages;
    this.streams = streams;
    this.transfers = transfers;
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
  public boolean copyToPeer(
      Region from, long fromOffset, DeviceAllocator target, Region to, long toOffset, long length) {
    // Another generation of this GPU, which after an update is of another class.
    if (target.nativeHandle("context").equals(nativeHandle("context"))) {
      copy(from, fromOffset, to, toOffset, length);
      return true;
    }
    if (!(target instanceof GpuAllocator peer && reaches(peer) && peer.reaches(this))) {
      return false;
    }
    // The driver chooses which of the two GPUs does the copy.
    share(from, fromOffset, length, peer);
    peer.share(to, toOffset, length, this);
    CUdeviceptr source = pointer(from.address() + fromOffset);
    CUdeviceptr destination = pointer(to.address() + toOffset);
    CUcontext here = gpu.handle();
    CUcontext there = peer.gpu.handle();
    transfers.complete(
        handle -> {
          CUstream stream = Handles.stream(handle);
          gpu.run(
              "cuMemcpyPeerAsync",
              () ->
                  JCudaDriver.cuMemcpyPeerAsync(destination, there, source, here, length, stream));
        });
    return true;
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
    if (type.isInstance(streams)) {
      return Optional.of(type.cast(streams));
    }
    if (pages != null && type.isInstance(pages)) {
      return Optional.of(type.cast(pages));
    }
    return DeviceAllocator.super.capability(type);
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

  private void share(Region region, long offset, long length, GpuAllocator peer) {
    if (pages != null) {
      pages.share(region, offset, length, peer.gpu.hardware().ordinal());
    }
  }

  private boolean reaches(GpuAllocator peer) {
    return peers.computeIfAbsent(peer.gpu.hardware().ordinal(), _ -> enableAccessTo(peer.gpu));
  }

  /** Any refusal, such as too many peers, only means that copies go through the host. */
  private boolean enableAccessTo(Context peer) {
    int[] possible = new int[1];
    gpu.run(
        "cuDeviceCanAccessPeer",
        () ->
            JCudaDriver.cuDeviceCanAccessPeer(
                possible, gpu.hardware().device(), peer.hardware().device()));
    if (possible[0] == 0) {
      return false;
    }
    CUcontext context = peer.handle();
    int status = gpu.status(() -> JCudaDriver.cuCtxEnablePeerAccess(context, 0));
    return status == CUresult.CUDA_SUCCESS
        || status == CUresult.CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED;
  }
}
