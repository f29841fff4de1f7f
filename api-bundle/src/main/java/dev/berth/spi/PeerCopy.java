package dev.berth.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The capability of copying to another device without going through the host. Threading is as for
 * the allocator.
 */
@ConsumerType
public interface PeerCopy {
  /**
   * Copies a range of this allocator to one of {@code target}, and waits for the copy.
   *
   * @return false, with nothing copied, if it cannot reach that allocator; false too if the copy
   *     fails by what may be the target's fault. The core then copies through the host.
   */
  boolean copyToPeer(
      Region from, long fromOffset, DeviceAllocator target, Region to, long toOffset, long length);
}
