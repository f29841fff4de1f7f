package dev.berth;

import org.osgi.annotation.versioning.ProviderType;

/** The figures of a pool. Immutable; under load they are read one after another, not at once. */
@ProviderType
public interface PoolStats extends AllocatorStats {
  /** Returns the bytes held from devices, in use or idle. */
  long reservedBytes();

  /** Returns the most that {@link #reservedBytes()} has been. */
  long peakReservedBytes();

  /** Returns the cap on reserved bytes, or {@link Allocator#UNLIMITED}. */
  long maxReserved();

  /** Returns the idle bytes that wait in the caches of small blocks. */
  long cachedBytes();

  /** Returns the live bytes that are off the device, in host memory or a file. */
  long spilledBytes();

  /** Returns the bytes ever written to the spill file. */
  long spillWrittenBytes();

  /** Returns how often memory was asked of a device or given back to one. */
  long deviceCalls();

  /** Returns how often a buffer has moved; spilling it and bringing it back are two moves. */
  long movedBuffers();

  /** Returns the bytes of those moves. */
  long movedBytes();

  /** Returns how many requests ended in {@link OutOfDeviceMemoryException}. */
  long failedAllocations();
}
