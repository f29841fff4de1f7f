package dev.berth.cuda;

import static dev.berth.jcuda.Handles.pointer;

import dev.berth.BerthException;
import dev.berth.DeviceLostException;
import dev.berth.jcuda.Handles;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemGenericAllocationHandle;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/**
 * The virtual memory of one GPU. Each page is an allocation and a mapping of its own, because the
 * driver unmaps only whole mappings. Thread-safe.
 */
final class GpuPages implements VirtualMemory {
  private static final long SMALLEST_PAGE = 2L << 20;

  private final Context gpu;
  private final DirectCalls direct;
  private final int ordinal;
  private final long pageSize;

  private static final class Range implements Region {
    private final long address;
    private final long size;

    /** By peer, the pages that it was granted since they were mapped. Guarded by itself. */
    private final Map<Integer, BitSet> peerPages = new HashMap<>();

    Range(long address, long size) {
      this.address = address;
      this.size = size;
    }

    @Override
    public long address() {
      return address;
    }

    @Override
    public long size() {
      return size;
    }
  }

  GpuPages(Context gpu, DirectCalls direct) {
    this.gpu = gpu;
    this.direct = direct;
    this.ordinal = gpu.hardware().ordinal();
    this.pageSize = Math.max(SMALLEST_PAGE, Context.onPlatformThread(this::granularity));
  }

  @Override
  public long pageSize() {
    return pageSize;
  }

  @Override
  public @Nullable Region reserve(long size) {
    CUdeviceptr start = new CUdeviceptr();
    CUdeviceptr anywhere = pointer(0);
    return gpu.tryRun(
            "cuMemAddressReserve",
            () -> JCudaDriver.cuMemAddressReserve(start, size, pageSize, anywhere, 0))
        ? new Range(Handles.valueOf(start), size)
        : null;
  }

  @Override
  public boolean map(Region range, long offset, long length) {
    return Context.onPlatformThread(() -> mapAll(range.address() + offset, length));
  }

  @Override
  public void unmap(Region region, long offset, long length) {
    Range range = (Range) region;
    synchronized (range.peerPages) {
      range.peerPages.values().forEach(pages -> pages.clear(page(offset), page(offset + length)));
    }
    long done = 0;
    try {
      for (; done < length; done += pageSize) {
        unmapPage(range.address() + offset + done);
      }
    } catch (BerthException e) {
      if (done > 0 && !(e instanceof DeviceLostException)) {
        mapAgain(range, offset, done, e);
      }
      throw e;
    }
  }

  @Override
  public void release(Region range) {
    CUdeviceptr start = pointer(range.address());
    gpu.run("cuMemAddressFree", () -> JCudaDriver.cuMemAddressFree(start, range.size()));
  }

  /** After a failed unmap the caller takes every page to be mapped, and may hand it out. */
  private void mapAgain(Range range, long offset, long length, BerthException failure) {
    String obstacle = "the GPU is full";
    try {
      if (map(range, offset, length)) {
        return;
      }
    } catch (BerthException e) {
      obstacle = String.valueOf(e.getMessage());
    }
    throw new DeviceLostException(
        failure.getMessage() + ", and the pages unmapped so far cannot be restored: " + obstacle);
  }

  /**
   * Lets another GPU reach some bytes of a region. Peer access between contexts covers only what
   * {@code cuMemAlloc} returns; mapped pages need a grant of their own.
   */
  void share(Region region, long offset, long length, int peer) {
    if (!(region instanceof Range range)) {
      return;
    }
    int first = page(offset);
    int end = page(offset + length - 1) + 1;
    synchronized (range.peerPages) {
      BitSet granted = range.peerPages.computeIfAbsent(peer, _ -> new BitSet());
      if (granted.nextClearBit(first) < end) {
        long start = range.address() + first * pageSize;
        long size = (end - first) * pageSize;
        gpu.check(
            "cuMemSetAccess",
            Context.onPlatformThread(
                () -> gpu.status(() -> direct.grantAccess(start, size, peer))));
        granted.set(first, end);
      }
    }
  }

  private boolean mapAll(long start, long length) {
    long mapped = 0;
    boolean usable = false;
    try {
      while (mapped < length && mapPage(start + mapped)) {
        mapped += pageSize;
      }
      usable =
          mapped == length
              && gpu.tryRun("cuMemSetAccess", () -> direct.grantAccess(start, length, ordinal));
      return usable;
    } finally {
      for (long done = 0; !usable && done < mapped; done += pageSize) {
        unmapPage(start + done);
      }
    }
  }

  private boolean mapPage(long address) {
    long[] created = new long[1];
    if (!gpu.tryRun("cuMemCreate", () -> direct.create(created, pageSize, ordinal))) {
      return false;
    }
    CUmemGenericAllocationHandle memory = Handles.allocation(created[0]);
    CUdeviceptr page = pointer(address);
    try {
      return gpu.tryRun("cuMemMap", () -> JCudaDriver.cuMemMap(page, pageSize, 0, memory, 0));
    } finally {
      // From here the mapping alone keeps the memory, and unmapping frees it.
      gpu.run("cuMemRelease", () -> JCudaDriver.cuMemRelease(memory));
    }
  }

  private void unmapPage(long address) {
    CUdeviceptr page = pointer(address);
    gpu.run("cuMemUnmap", () -> JCudaDriver.cuMemUnmap(page, pageSize));
  }

  private long granularity() {
    long[] bytes = new long[1];
    gpu.run("cuMemGetAllocationGranularity", () -> direct.getGranularity(bytes, ordinal));
    return bytes[0];
  }

  private int page(long offset) {
    return Math.toIntExact(offset / pageSize);
  }
}
