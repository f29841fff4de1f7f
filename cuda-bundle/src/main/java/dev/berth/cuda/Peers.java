package dev.berth.cuda;

import static dev.berth.jcuda.Handles.pointer;

import dev.berth.BerthException;
import dev.berth.jcuda.Handles;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.PeerCopy;
import dev.berth.spi.Region;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Copies from one GPU to another, or to its own next generation. Thread-safe. */
final class Peers implements PeerCopy {
  private static final long DEFAULT_STREAM = 0;

  private final Context gpu;
  private final @Nullable GpuPages pages;
  private final GpuStreams streams;
  private final Transfers transfers;

  /** By ordinal, whether this GPU has access to another. */
  private final Map<Integer, Boolean> access = new ConcurrentHashMap<>();

  Peers(Context gpu, @Nullable GpuPages pages, GpuStreams streams, Transfers transfers) {
    this.gpu = gpu;
    this.pages = pages;
    this.streams = streams;
    this.transfers = transfers;
  }

  @Override
  public boolean copyToPeer(
      Region from, long fromOffset, DeviceAllocator target, Region to, long toOffset, long length) {
    // Another generation of this GPU, which after an update is of another class.
    if (target.nativeHandle("context").equals(OptionalLong.of(streams.context()))) {
      transfers.complete(stream -> streams.copy(stream, from, fromOffset, to, toOffset, length));
      return true;
    }
    try {
      if (!(target.capability(PeerCopy.class).orElse(null) instanceof Peers peer
          && reaches(peer)
          && peer.reaches(this))) {
        return false;
      }
      // The driver chooses which of the two GPUs does the copy.
      share(from, fromOffset, length, peer);
      peer.share(to, toOffset, length, this);
      copy(from.address() + fromOffset, peer, to.address() + toOffset, length);
      return true;
    } catch (BerthException _) {
      // The error may be either GPU's, but would count against this one. Through the host, each
      // makes its own calls, and only the one at fault is reported or lost.
      return false;
    }
  }

  private void copy(long from, Peers peer, long to, long length) {
    // This GPU's transfers wait for its own default stream only.
    peer.streams.synchronize(DEFAULT_STREAM);
    CUdeviceptr source = pointer(from);
    CUdeviceptr target = pointer(to);
    CUcontext here = gpu.handle();
    CUcontext there = peer.gpu.handle();
    transfers.complete(
        handle -> {
          CUstream stream = Handles.stream(handle);
          gpu.run(
              "cuMemcpyPeerAsync",
              () -> JCudaDriver.cuMemcpyPeerAsync(target, there, source, here, length, stream));
        });
  }

  private void share(Region region, long offset, long length, Peers peer) {
    if (pages != null) {
      pages.share(region, offset, length, peer.gpu.hardware().ordinal());
    }
  }

  private boolean reaches(Peers peer) {
    return access.computeIfAbsent(peer.gpu.hardware().ordinal(), _ -> enableAccessTo(peer.gpu));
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
