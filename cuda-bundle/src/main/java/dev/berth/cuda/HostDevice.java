package dev.berth.cuda;

import dev.berth.DeviceLostException;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.HostAllocator;
import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/**
 * Page-locked host memory, which serves every GPU. It is never lost with one: its bytes stay
 * readable when the context that allocated them fails.
 */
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

  /** Memory of the GPU's context that has to free it. */
  private record Locked(Allocation bytes, Context gpu) implements Region {
    @Override
    public long address() {
      return bytes.address();
    }

    @Override
    public long size() {
      return bytes.size();
    }
  }

  /** Ordinary memory, for when no GPU is left to lock it for. */
  private record Plain(long address, long size, Arena arena) implements Region {}

  private record Allocator(List<Context> gpus, PageLocked memory, HostBudget budget)
      implements HostAllocator {
    /** Prefers a context that runs already, since starting one takes memory on its GPU. */
    @Override
    public @Nullable Region allocate(long size, long alignment) {
      for (boolean mayStart : List.of(false, true)) {
        for (Context gpu : gpus) {
          try {
            if (mayStart || gpu.isActive()) {
              Allocation bytes = memory.allocate(gpu, budget, size, alignment);
              return bytes == null ? null : new Locked(bytes, gpu);
            }
          } catch (DeviceLostException _) {
            // Any other GPU will do.
          }
        }
      }
      return plain(size, alignment);
    }

    @Override
    public void free(Region region) {
      if (region instanceof Plain plain) {
        plain.arena().close();
        budget.giveBack(plain.size());
        return;
      }
      Locked locked = (Locked) region;
      try {
        memory.free(locked.gpu(), budget, locked.bytes());
      } catch (DeviceLostException _) {
        // A failed context frees nothing, so the memory stays charged.
      }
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

    @SuppressWarnings("MustBeClosedChecker") // Freeing the region closes it.
    private @Nullable Region plain(long size, long alignment) {
      if (!budget.tryTake(size)) {
        return null;
      }
      Arena arena = Arena.ofShared();
      try {
        return new Plain(arena.allocate(size, alignment).address(), size, arena);
      } catch (OutOfMemoryError _) {
        arena.close();
        budget.giveBack(size);
        return null;
      }
    }
  }
}
