package dev.berth.trace.sim;

import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Region;
import dev.berth.spi.Simulated;
import dev.berth.spi.VirtualMemory;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** An open {@link SimDevice}. Its monitor guards the two counters. */
final class SimAllocator implements DeviceAllocator, VirtualMemory, Simulated {
  private static final long PAGE = 2 << 20;

  /** What CUDA guarantees. */
  private static final long ALIGNMENT = 256;

  private static final long FIRST_ADDRESS = 1L << 32;
  private static final long LAST_ADDRESS = 1L << 62;

  private final long capacity;
  private long used;
  private long nextAddress = FIRST_ADDRESS;

  private record Range(long address, long size) implements Region {}

  SimAllocator(long capacity) {
    this.capacity = capacity;
  }

  @Override
  public synchronized @Nullable Region allocate(long size, long alignment) {
    Region region = size > freeBytes() ? null : nextRange(size, Math.max(alignment, PAGE));
    if (region != null) {
      used += size;
    }
    return region;
  }

  @Override
  public synchronized void free(Region region) {
    used -= region.size();
  }

  @Override
  public long pageSize() {
    return PAGE;
  }

  @Override
  public synchronized @Nullable Region reserve(long size) {
    return nextRange(size, PAGE);
  }

  @Override
  public synchronized boolean map(Region range, long offset, long length) {
    if (length > freeBytes()) {
      return false;
    }
    used += length;
    return true;
  }

  @Override
  public synchronized void unmap(Region range, long offset, long length) {
    used -= length;
  }

  @Override
  public void release(Region range) {}

  @Override
  public void read(Region region, long offset, MemorySegment into) {
    into.fill((byte) 0);
  }

  @Override
  public void write(Region region, long offset, MemorySegment from) {}

  @Override
  public void copy(Region from, long fromOffset, Region to, long toOffset, long length) {}

  @Override
  public void fill(Region region, long offset, long length, byte value) {}

  @Override
  public long totalBytes() {
    return capacity;
  }

  @Override
  public synchronized long freeBytes() {
    return capacity - used;
  }

  @Override
  public long alignment() {
    return ALIGNMENT;
  }

  @Override
  public void close() {}

  /** Addresses are never reused: there are enough for 2^62 bytes. */
  private @Nullable Region nextRange(long size, long alignment) {
    long address = Math.ceilDiv(nextAddress, alignment) * alignment;
    if (size > LAST_ADDRESS - address) {
      return null;
    }
    nextAddress = address + size;
    return new Range(address, size);
  }
}
