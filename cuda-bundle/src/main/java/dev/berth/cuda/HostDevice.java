package dev.berth.cuda;

import dev.berth.DeviceLostException;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.HostAllocator;
import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.util.List;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Page-locked host memory. It is allocated in the first GPU's context, and serves all of them. */
record HostDevice(List<Context> gpus, PageLocked memory) implements Device {
  @Override
  public String name() {
    return "cuda-host:0";
  }

  @Override
  public String description() {
    return "Page-locked host memory";
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    return new Allocator(gpus, memory, context.hostBudget());
  }

  private record Allocator(List<Context> gpus, PageLocked memory, HostBudget budget)
      implements HostAllocator {
    @Override
    public @Nullable Region allocate(long size, long alignment) {
      return memory.allocate(gpus.getFirst(), budget, size, alignment);
    }

    @Override
    public void free(Region region) {
      memory.free(gpus.getFirst(), budget, (Allocation) region);
    }

    @Override
    public MemorySegment view(Region region, long offset, long length) {
      return PageLocked.segment(region.address() + offset, length);
    }

    @Override
    public long totalBytes() {
      return budget.totalBytes();
    }

    @Override
    public long freeBytes() {
      return budget.freeBytes();
    }

    @Override
    public long alignment() {
      return Allocation.ALIGNMENT;
    }

    /** Any GPU may be working on this memory. */
    @Override
    public void synchronize() {
      for (Context gpu : gpus) {
        try {
          if (gpu.isActive()) {
            gpu.run("cuCtxSynchronize", JCudaDriver::cuCtxSynchronize);
          }
        } catch (DeviceLostException _) {
          // That GPU's work has ended, and this device is not the one that is lost.
        }
      }
    }

    @Override
    public void close() {}
  }
}
