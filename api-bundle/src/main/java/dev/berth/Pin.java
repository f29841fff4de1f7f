package dev.berth;

import java.lang.foreign.MemorySegment;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A promise that a buffer's bytes stay where they are, even past its last release.
 *
 * <p>Whoever pins closes the pin. Any thread may do so, unless the pool is confined or {@link
 * #segment()} has confined the pin. Once it is closed, the other methods throw {@link
 * IllegalStateException}.
 */
@ProviderType
public interface Pin extends AutoCloseable {
  /**
   * Returns the address of the first byte, as the device's kernels see it; 0 for an empty buffer.
   *
   * @throws UnsupportedOperationException if the device has no flat addresses
   */
  long address();

  /**
   * Returns the bytes as a segment that dies with the pin, after waiting for the stream work
   * recorded on them. Unless the pin is {@linkplain Buffer#pinShared() shared}, the segment and the
   * closing of the pin are confined to the thread that first calls this.
   *
   * @throws UnsupportedOperationException if the host cannot address the device's memory
   */
  MemorySegment segment();

  /** Returns the device that holds the bytes. */
  DeviceInfo device();

  /** Returns the driver's handle for the region that holds the bytes; 0 for an empty buffer. */
  long nativeHandle();

  /** Returns where the bytes start in the region of {@link #nativeHandle()}. */
  long offset();

  /**
   * Lets the bytes move again, or frees them if the buffer is released. Closing twice is harmless.
   *
   * @throws WrongThreadException if the segment is confined to another thread; the pin stays open
   * @throws IllegalStateException if I/O is still using the segment; the pin stays open
   */
  @Override
  void close();
}
