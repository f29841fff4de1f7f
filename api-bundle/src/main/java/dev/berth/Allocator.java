package dev.berth;

import java.lang.foreign.Arena;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A source of buffers that keeps books of its own. Allocators form a tree under a {@link Pool}, and
 * a buffer counts against its allocator and every one above.
 *
 * <p>Whoever creates an allocator closes it. Any thread may call any method, unless the pool is
 * confined. Every method that allocates throws
 *
 * <ul>
 *   <li>{@link IllegalArgumentException} for a size below 0 or above {@link Request#MAX_SIZE};
 *   <li>{@link OutOfDeviceMemoryException} when a limit is reached or no memory can be found;
 *   <li>{@link DeviceUnavailableException} when none of the pool's devices came back in time;
 *   <li>{@link IllegalStateException} once the allocator is closed.
 * </ul>
 */
@ProviderType
public interface Allocator extends AutoCloseable {
  /** The value of a cap that is not set. */
  long UNLIMITED = Long.MAX_VALUE;

  /** Returns the path from the pool to this allocator, such as {@code tensors/model-a}. */
  String name();

  /**
   * Returns the device that the next buffer would be placed on.
   *
   * @throws DeviceUnavailableException if there is none after the grace period
   */
  DeviceInfo device();

  /** Returns a buffer with count 1 and unspecified contents, which the caller releases. */
  Buffer allocate(long size);

  /** Returns a buffer with count 1, as the request describes it, which the caller releases. */
  Buffer allocate(Request request);

  /**
   * Returns buffers that lie one after another in one range, each at the next offset that the
   * device and the strategy align to. Each is released on its own; those that remain move together
   * and keep their distances.
   */
  List<Buffer> allocateContiguous(long... sizes);

  /**
   * Creates an allocator below this one, which the caller closes. Siblings may share a name: each
   * keeps its own books, but an operator can only address them together.
   *
   * @param name not blank, and without {@code /}
   * @param limit the cap on the child's live bytes, or {@link #UNLIMITED}
   * @throws IllegalArgumentException if the name is not allowed, or the limit is negative
   * @throws IllegalStateException if this allocator is closed
   */
  Allocator child(String name, long limit);

  /**
   * Returns an arena confined to the calling thread, which closes it. Its segments are zeroed
   * buffers of this allocator, pinned until the arena closes.
   *
   * @throws UnsupportedOperationException if the host cannot address the device's memory
   */
  Arena newArena();

  /** Returns the figures of this allocator and all below it. */
  AllocatorStats stats();

  /**
   * Refuses further requests, here and below. Buffers still out are logged and stay valid. Closing
   * twice is harmless.
   */
  @Override
  void close();
}
