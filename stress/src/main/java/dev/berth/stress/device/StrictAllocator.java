package dev.berth.stress.device;

import dev.berth.DeviceInfo.Reach;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.HostAccess;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import dev.berth.spi.VirtualMemory;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One generation's use of a {@link StrictDevice}. */
final class StrictAllocator implements DeviceAllocator, HostAccess, VirtualMemory {
  private final StrictDevice device;
  private final Memory memory;

  StrictAllocator(StrictDevice device) {
    this.device = device;
    this.memory = device.memory;
  }

  @Override
  public <T> Optional<T> capability(Class<T> type) {
    if (type == Streams.class) {
      return Optional.of(type.cast(new LateStreams(device, this)));
    }
    boolean offered =
        (type == VirtualMemory.class && device.model.paged())
            || (type == HostAccess.class && device.model.reach() != Reach.NONE);
    return offered ? Optional.of(type.cast(this)) : Optional.empty();
  }

  @Override
  public @Nullable Region allocate(long size, long alignment) {
    return this.<@Nullable Region>call(Call.ALLOCATE, () -> memory.allocate(this, size, alignment));
  }

  @Override
  public void free(Region region) {
    run(Call.FREE, () -> memory.free(this, region));
  }

  @Override
  public void read(Region region, long offset, MemorySegment into) {
    run(Call.READ, () -> into.copyFrom(bytes(region, offset, into.byteSize())));
  }

  @Override
  public void write(Region region, long offset, MemorySegment from) {
    run(Call.WRITE, () -> bytes(region, offset, from.byteSize()).copyFrom(from));
  }

  @Override
  public void copy(Region from, long fromOffset, Region to, long toOffset, long length) {
    run(Call.COPY, () -> copyNow(from, fromOffset, to, toOffset, length));
  }

  @Override
  public void fill(Region region, long offset, long length, byte value) {
    run(Call.FILL, () -> bytes(region, offset, length).fill(value));
  }

  @Override
  public long totalBytes() {
    return device.model.capacity();
  }

  @Override
  public long freeBytes() {
    return call(Call.FREE_BYTES, memory::freeBytes);
  }

  @Override
  public long alignment() {
    return device.model.alignment();
  }

  @Override
  public void synchronize() {
    run(Call.SYNCHRONIZE, () -> device.queues.values().forEach(queue -> queue.runTo(queue.end())));
  }

  @Override
  public MemorySegment view(Region region, long offset, long length) {
    return call(
        Call.VIEW,
        () -> {
          MemorySegment view = bytes(region, offset, length);
          device.views += isDirect() ? 0 : 1;
          return view;
        });
  }

  @Override
  public void endView(Region region, long offset, long length) {
    run(
        Call.END_VIEW,
        () -> {
          bytes(region, offset, length);
          device.views--;
        });
  }

  @Override
  public boolean isDirect() {
    return device.model.reach() == Reach.DIRECT;
  }

  @Override
  public long pageSize() {
    return Memory.PAGE;
  }

  @Override
  public Region reserve(long size) {
    return call(Call.RESERVE, () -> memory.reserve(this, size));
  }

  @Override
  public boolean map(Region range, long offset, long length) {
    return call(Call.MAP, () -> memory.map(this, range, offset, length));
  }

  @Override
  public void unmap(Region range, long offset, long length) {
    run(Call.UNMAP, () -> memory.unmap(this, range, offset, length));
  }

  @Override
  public void release(Region range) {
    run(Call.RELEASE, () -> memory.release(this, range));
  }

  /** The core closes only once, so here alone the fault comes after the work. */
  @Override
  public void close() {
    synchronized (device) {
      device.breaches.require(device.allocators.remove(this), "an allocator was closed twice");
      device.breaches.require(!memory.isHeldBy(this), "an allocator was closed with regions out");
    }
    device.faults.check(Call.CLOSE);
  }

  MemorySegment bytes(Region region, long offset, long length) {
    return memory.bytes(this, region, offset, length);
  }

  void copyNow(Region from, long fromOffset, Region to, long toOffset, long length) {
    MemorySegment source = bytes(from, fromOffset, length);
    MemorySegment target = bytes(to, toOffset, length);
    device.breaches.require(source.asOverlappingSlice(target).isEmpty(), "a copy overlaps itself");
    target.copyFrom(source);
  }

  <T extends @Nullable Object> T call(Call call, Supplier<T> work) {
    device.faults.check(call);
    synchronized (device) {
      if (!device.allocators.contains(this)) {
        throw device.breaches.note(call + " came after its allocator was closed");
      }
      return work.get();
    }
  }

  void run(Call call, Runnable work) {
    call(
        call,
        () -> {
          work.run();
          return true;
        });
  }
}
