package dev.berth;

import java.lang.foreign.MemorySegment;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A counted handle to bytes on a device. The bytes may move while no {@link Pin} is open; the
 * handle stays the same.
 *
 * <p>Each holder of a count releases it once. Any thread may call any method, unless the pool is
 * confined; threads that touch the same bytes order their accesses themselves. After the last
 * release, everything but {@link #size()} and {@link #refCount()} throws {@link
 * IllegalStateException}. A range outside the buffer throws {@link IndexOutOfBoundsException}, and
 * touching the bytes of a lost device throws {@link DeviceLostException}.
 *
 * <p>Reads, writes, fills and copies without a stream wait for the stream work recorded on the
 * buffer, are complete when they return, and work on a spilled buffer too.
 */
@ProviderType
public interface Buffer extends RefCounted, AutoCloseable {
  /** Returns the size in bytes, as requested. */
  long size();

  /** Returns the device that holds the bytes, or that last held them if they are spilled. */
  DeviceInfo device();

  /** Returns what a listing shows of this buffer; for a slice, of the buffer it was cut from. */
  BufferInfo info();

  /**
   * Keeps the bytes in place until the pin closes, first bringing them back if they are spilled. A
   * later move waits for the whole device, but a release does not: device work started under this
   * pin must be complete before the last release. {@link #pin(Stream)} lifts that duty.
   *
   * @throws OutOfDeviceMemoryException if the buffer is spilled and there is no room for it
   * @throws DeviceUnavailableException if the buffer is spilled and there is no device for it
   */
  Pin pin();

  /**
   * Pins the bytes for work on a stream of any device. Closing the pin records a fence; until that
   * passes, the bytes are neither moved nor given to work on another stream.
   */
  Pin pin(Stream stream);

  /**
   * Pins the bytes with a {@link Pin#segment()} that every thread, and asynchronous I/O, can use.
   * Closing such a pin stops all threads briefly, which takes microseconds to milliseconds.
   */
  Pin pinShared();

  /**
   * Fills {@code into} with the bytes from {@code offset} on.
   *
   * @throws IllegalArgumentException if {@code into} is read-only
   */
  void read(long offset, MemorySegment into);

  /** Writes all of {@code from} at {@code offset}. */
  void write(long offset, MemorySegment from);

  /** Sets every byte. */
  void fill(byte value);

  /** Copies all bytes to the start of a buffer on any device. */
  void copyTo(Buffer target);

  /** Copies a range to a buffer on any device. The ranges may overlap. */
  void copyTo(long offset, Buffer target, long targetOffset, long length);

  /**
   * Queues a copy behind the stream's work. Either buffer may be released at once. Where the
   * stream's device cannot do the copy, this waits for the stream and copies before it returns.
   */
  void copyTo(long offset, Buffer target, long targetOffset, long length, Stream stream);

  /**
   * Returns a view of a range, which the caller releases. It has a count of its own, and holds one
   * count of this buffer until then. That count is like any other: {@link #setRefCount} must allow
   * for it, and releasing it in the slice's stead makes the slice throw.
   */
  Buffer slice(long offset, long size);

  /**
   * Moves the buffer to the books of another allocator of the same pool. No byte is copied.
   *
   * @throws OutOfDeviceMemoryException if that would pass a limit; nothing changes then
   * @throws IllegalArgumentException if the allocator belongs to another pool
   * @throws UnsupportedOperationException if this is a slice
   */
  void transferTo(Allocator allocator);

  @Override
  Buffer retain();

  @Override
  Buffer retain(int n);

  /** Releases one count. Unlike most {@code close} methods, it throws if none is left. */
  @Override
  void close();
}
