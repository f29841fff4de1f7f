package dev.berth.trace.replay;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.HostAllocator;
import dev.berth.spi.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;

/** A broken device, all of whose regions are the same bytes. */
final class Aliasing implements Device, HostAllocator {
  final AtomicInteger regionsOut = new AtomicInteger();

  private final MemorySegment bytes;

  private record Alias(long address, long size) implements Region {}

  Aliasing(Arena arena) {
    bytes = arena.allocate(2 << 20, 4096);
  }

  @Override
  public String name() {
    return "faulty:0";
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    return this;
  }

  @Override
  public Region allocate(long size, long alignment) {
    regionsOut.incrementAndGet();
    return new Alias(bytes.address(), size);
  }

  @Override
  public void free(Region region) {
    regionsOut.decrementAndGet();
  }

  @Override
  public MemorySegment view(Region region, long offset, long length) {
    return bytes.asSlice(offset, length);
  }

  @Override
  public long totalBytes() {
    return 1 << 30;
  }

  @Override
  public long freeBytes() {
    return totalBytes();
  }

  @Override
  public long alignment() {
    return 64;
  }

  @Override
  public void close() {}
}
