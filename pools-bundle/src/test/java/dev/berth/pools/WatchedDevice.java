package dev.berth.pools;

import dev.berth.cpu.CpuDevice;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.HostAllocator;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Real host memory with a chosen capacity, which notes what it is asked. */
final class WatchedDevice implements Device {
  /** The sizes of the regions taken, and negated those given back, in order. */
  final List<Long> traffic = new CopyOnWriteArrayList<>();

  final AtomicInteger refusals = new AtomicInteger();
  final AtomicInteger waits = new AtomicInteger();
  final AtomicLong used = new AtomicLong();

  /** Larger regions are refused, although the device reports the room for them. */
  volatile long largestGrant = Long.MAX_VALUE;

  private final String name;
  private final long capacity;
  private final boolean paged;

  WatchedDevice(String name, long capacity, boolean paged) {
    this.name = name;
    this.capacity = capacity;
    this.paged = paged;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    return new Watched((HostAllocator) new CpuDevice().open(context));
  }

  private final class Watched implements HostAllocator, VirtualMemory {
    private final HostAllocator host;

    Watched(HostAllocator host) {
      this.host = host;
    }

    @Override
    public <T> Optional<T> capability(Class<T> type) {
      boolean hidden = type == VirtualMemory.class && !(paged && host instanceof VirtualMemory);
      return hidden ? Optional.empty() : HostAllocator.super.capability(type);
    }

    @Override
    public Region allocate(long size, long alignment) {
      if (size > Math.min(largestGrant, freeBytes())) {
        refusals.incrementAndGet();
        return null;
      }
      traffic.add(size);
      used.addAndGet(size);
      return host.allocate(size, Math.max(alignment, host.alignment()));
    }

    @Override
    public void free(Region region) {
      traffic.add(-region.size());
      used.addAndGet(-region.size());
      host.free(region);
    }

    @Override
    public MemorySegment view(Region region, long offset, long length) {
      return host.view(region, offset, length);
    }

    @Override
    public long totalBytes() {
      return capacity;
    }

    @Override
    public long freeBytes() {
      return capacity - used.get();
    }

    @Override
    public long alignment() {
      return 16;
    }

    @Override
    public void synchronize() {
      waits.incrementAndGet();
    }

    @Override
    public long pageSize() {
      return pages().pageSize();
    }

    @Override
    public Region reserve(long size) {
      return pages().reserve(size);
    }

    @Override
    public boolean map(Region range, long offset, long length) {
      if (length > freeBytes()) {
        refusals.incrementAndGet();
        return false;
      }
      used.addAndGet(length);
      return pages().map(range, offset, length);
    }

    @Override
    public void unmap(Region range, long offset, long length) {
      used.addAndGet(-length);
      pages().unmap(range, offset, length);
    }

    @Override
    public void release(Region range) {
      pages().release(range);
    }

    @Override
    public void close() {
      host.close();
    }

    private VirtualMemory pages() {
      return (VirtualMemory) host;
    }
  }
}
