package dev.berth.cpu;

import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;

/**
 * Host memory that stays valid until its allocator frees it.
 *
 * @param bytes the aligned part that was asked for
 * @param base what the C library returned, and takes back
 */
record HostRegion(MemorySegment bytes, long base) implements Region {
  /** Returns the first {@code size} bytes from {@code base} on that have the alignment. */
  @SuppressWarnings("restricted")
  static HostRegion aligned(long base, long size, long alignment) {
    return new HostRegion(
        MemorySegment.ofAddress(roundUp(base, alignment)).reinterpret(size), base);
  }

  static long roundUp(long value, long powerOfTwo) {
    return (value + powerOfTwo - 1) & -powerOfTwo;
  }

  @Override
  public long size() {
    return bytes.byteSize();
  }

  @Override
  public long address() {
    return bytes.address();
  }
}
