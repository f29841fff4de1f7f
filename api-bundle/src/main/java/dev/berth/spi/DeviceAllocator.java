package dev.berth.spi;

import dev.berth.DeviceLostException;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An open device: hands out regions and moves bytes. For memory that the host addresses directly,
 * implement {@link HostAllocator}, which needs fewer methods.
 *
 * <p>The core owns it, and calls it from any thread, virtual ones too, several at once. It checks
 * the arguments first: ranges are inside their regions, mapped and never empty, and host segments
 * are native. Each call is complete when it returns. After a fault that the device cannot survive,
 * calls throw {@link DeviceLostException}.
 */
@ConsumerType
public interface DeviceAllocator extends AutoCloseable {
  /**
   * Returns a region, or null if the device has no room for it.
   *
   * @param alignment a power of two, at least {@link #alignment()}
   */
  @Nullable Region allocate(long size, long alignment);

  /** Takes back a region from {@link #allocate}. */
  void free(Region region);

  /** Fills {@code into} from the region. */
  void read(Region region, long offset, MemorySegment into);

  /** Writes all of {@code from} to the region. */
  void write(Region region, long offset, MemorySegment from);

  /** Copies between two ranges of this allocator that do not overlap. */
  void copy(Region from, long fromOffset, Region to, long toOffset, long length);

  /** Sets a range to one value. */
  void fill(Region region, long offset, long length, byte value);

  /** Returns the device's capacity, which does not change. */
  long totalBytes();

  /** Returns an estimate of what could still be allocated. */
  long freeBytes();

  /** Returns the alignment that every buffer must have, a power of two. */
  long alignment();

  /** Returns the size of the largest region that the device ever gives. */
  default long largestAllocation() {
    return totalBytes();
  }

  /** Waits for all work queued on the device, the application's included. */
  default void synchronize() {}

  /** Returns a handle of the driver by name, such as {@code "context"}. */
  default OptionalLong nativeHandle(String name) {
    return OptionalLong.empty();
  }

  /**
   * Returns an optional feature: {@link VirtualMemory}, {@link HostAccess}, {@link Streams}, {@link
   * PeerCopy} or {@link Simulated}. By default, those that this object implements.
   */
  default <T> Optional<T> capability(Class<T> type) {
    return type.isInstance(this) ? Optional.of(type.cast(this)) : Optional.empty();
  }

  /** Lets go of the driver. Called once, after every region was handed back. */
  @Override
  void close();
}
