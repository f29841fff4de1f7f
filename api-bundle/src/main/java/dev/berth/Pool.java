package dev.berth;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The root allocator over a device. It keeps released memory for reuse, and gives it back under
 * pressure, on {@link #trim()} and once it is closed.
 *
 * <p>Any thread may call any method, unless the pool is {@code confined}: then every use of the
 * pool or its buffers by another thread, other than reading names and statistics, throws {@link
 * WrongThreadException}.
 *
 * <p>In OSGi a bundle allocates on an account of its own in each pool. {@link #clear()} then frees
 * only that bundle's buffers, and {@link #close()} does nothing unless the bundle created the pool.
 */
@ProviderType
public interface Pool extends Allocator {
  /** Returns the settings now in force. */
  PoolSpec spec();

  /** Returns the figures of the whole pool; in OSGi, of all bundles together. */
  @Override
  PoolStats stats();

  /** Gives idle memory back to the device, and returns how many bytes that was. */
  long trim();

  /**
   * Parks every unpinned buffer on the host, gives all idle memory back, and places the buffers
   * again in the order of their creation. An allocation that needs room does not need this call: it
   * moves just the buffers that are in its way.
   *
   * @throws BerthException if a move fails; each buffer is then whole, in place or spilled
   */
  MoveReport defragment();

  /**
   * Makes one of the pool's listed devices its first choice, and moves the unpinned buffers there.
   * Pinned ones follow as they are unpinned.
   *
   * @throws IllegalArgumentException if the pool does not list the device
   * @throws DeviceUnavailableException if the device is not present
   * @throws OutOfDeviceMemoryException if the buffers cannot fit there and the pool may not spill
   * @throws BerthException if a move fails; each buffer is then whole, and is tried again later
   */
  MoveReport moveTo(String device);

  /**
   * Pins buffers of this pool, all or none. Threads that each need several spilled buffers at once
   * use this, so that neither holds half of what both need.
   *
   * @throws OutOfDeviceMemoryException if they do not fit together; none is then pinned
   * @throws IllegalArgumentException if one belongs to another pool
   */
  PinGroup pinAll(Buffer... buffers);

  /**
   * Frees every buffer and gives the memory back. All handles throw from now on; pinned bytes stay
   * until their last pin closes. The pool remains open.
   */
  void clear();

  /** Returns the pool's buffers and layout. Takes time in proportion to their number. */
  PoolSnapshot snapshot();
}
