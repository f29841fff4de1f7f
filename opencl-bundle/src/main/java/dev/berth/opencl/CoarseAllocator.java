package dev.berth.opencl;

import dev.berth.spi.Chunks;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.Consumer;
import org.lwjgl.opencl.CL10;

/**
 * Coarse-grained SVM, where each byte belongs either to the device or, while it is mapped, to the
 * host. A command on a mapped range is undefined, so the host does the work on those.
 *
 * <p>This object's monitor guards the mappings, and is held across a transfer so that none appears
 * under it. Transfers share one queue, and would take turns anyway.
 */
final class CoarseAllocator extends SvmAllocator {
  private final Mappings mappings;

  CoarseAllocator(Driver driver, Budget budget) {
    super(driver, budget, CL10.CL_MEM_READ_WRITE);
    this.mappings = new Mappings(driver::map, driver::unmap);
  }

  @Override
  public boolean isDirect() {
    return false;
  }

  @Override
  public void free(Region region) {
    synchronized (this) {
      mappings.closeAll(region.address(), region.size());
    }
    super.free(region);
  }

  @Override
  public synchronized MemorySegment view(Region region, long offset, long length) {
    mappings.open(region.address() + offset, length);
    return segment(region.address() + offset, length);
  }

  @Override
  public synchronized void endView(Region region, long offset, long length) {
    mappings.close(region.address() + offset, length);
  }

  @Override
  public synchronized void read(Region region, long offset, MemorySegment into) {
    if (needsHost(region, offset, into)) {
      onHost(region, offset, into.byteSize(), view -> Chunks.copy(view, into));
    } else {
      try {
        driver.copy(region.address() + offset, into.address(), into.byteSize());
      } finally {
        Reference.reachabilityFence(into);
      }
    }
  }

  @Override
  public synchronized void write(Region region, long offset, MemorySegment from) {
    if (needsHost(region, offset, from)) {
      onHost(region, offset, from.byteSize(), view -> Chunks.copy(from, view));
    } else {
      try {
        driver.copy(from.address(), region.address() + offset, from.byteSize());
      } finally {
        Reference.reachabilityFence(from);
      }
    }
  }

  @Override
  public synchronized void copy(
      Region from, long fromOffset, Region to, long toOffset, long length) {
    if (isMapped(from, fromOffset, length) || isMapped(to, toOffset, length)) {
      onHost(from, fromOffset, length, view -> write(to, toOffset, view));
    } else {
      driver.copy(from.address() + fromOffset, to.address() + toOffset, length);
    }
  }

  @Override
  public void copy(
      long queue, Region from, long fromOffset, Region to, long toOffset, long length) {
    if (isMapped(from, fromOffset, length) || isMapped(to, toOffset, length)) {
      await(queue);
      copy(from, fromOffset, to, toOffset, length);
    } else {
      super.copy(queue, from, fromOffset, to, toOffset, length);
    }
  }

  @Override
  public synchronized void fill(Region region, long offset, long length, byte value) {
    if (isMapped(region, offset, length)) {
      onHost(region, offset, length, view -> Chunks.fill(view, value));
    } else {
      driver.fill(region.address() + offset, length, value);
    }
  }

  /** The host's side of a transfer can be a view of this device, too. */
  @Override
  synchronized boolean needsHost(Region region, long offset, MemorySegment host) {
    return super.needsHost(region, offset, host)
        || isMapped(region, offset, host.byteSize())
        || mappings.touches(host.address(), host.byteSize());
  }

  private synchronized boolean isMapped(Region region, long offset, long length) {
    return mappings.touches(region.address() + offset, length);
  }

  private void onHost(Region region, long offset, long length, Consumer<MemorySegment> work) {
    MemorySegment view = view(region, offset, length);
    try {
      work.accept(view);
    } finally {
      endView(region, offset, length);
    }
  }
}
