package dev.berth.spi;

import java.lang.foreign.MemorySegment;
import org.osgi.annotation.versioning.ConsumerType;

/** The capability of showing device memory to the host. Threading is as for the allocator. */
@ConsumerType
public interface HostAccess {
  /**
   * Returns a range as a native segment that any thread can use until {@link #endView}. Views may
   * overlap, and the allocator's reads, writes, fills and copies must stay right while one is open.
   */
  MemorySegment view(Region region, long offset, long length);

  /** Ends one view of that range, and makes the host's writes visible to the device. */
  default void endView(Region region, long offset, long length) {}

  /**
   * Returns whether the host can always use the regions' addresses as they are. If so, views need
   * not be ended.
   */
  boolean isDirect();
}
