package dev.berth.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Raw memory, or an address range, from one {@link DeviceAllocator}. Immutable. The core compares
 * regions by identity and hands each back only to the allocator that made it.
 */
@ConsumerType
public interface Region {
  /** Returns the size that was asked for. */
  long size();

  /** Returns the address of the first byte as kernels see it, or 0 if there is no such thing. */
  long address();

  /** Returns the driver's handle for the region. */
  default long nativeHandle() {
    return address();
  }
}
