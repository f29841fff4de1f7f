package dev.berth;

import org.osgi.annotation.versioning.ProviderType;

/** The figures of an allocator and all below it, at one moment. Immutable. */
@ProviderType
public interface AllocatorStats {
  /** Returns the allocator's path, such as {@code tensors/model-a}. */
  String name();

  /** Returns the requested bytes of the buffers not yet freed, spilled and pinned ones included. */
  long liveBytes();

  /** Returns the most that {@link #liveBytes()} has been. */
  long peakLiveBytes();

  /** Returns the number of buffers not yet freed. */
  long liveBuffers();

  /** Returns the number of buffers ever allocated here or transferred here. */
  long allocations();

  /** Returns the cap on live bytes, or {@link Allocator#UNLIMITED}. */
  long limit();
}
