package dev.berth.spi;

import java.lang.foreign.MemorySegment;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A device whose memory the host addresses directly. Given {@link #view}, the methods that move
 * bytes come for free.
 */
@ConsumerType
public interface HostAllocator extends DeviceAllocator, HostAccess {
  @Override
  default boolean isDirect() {
    return true;
  }

  @Override
  default void read(Region region, long offset, MemorySegment into) {
    Chunks.copy(view(region, offset, into.byteSize()), into);
  }

  @Override
  default void write(Region region, long offset, MemorySegment from) {
    Chunks.copy(from, view(region, offset, from.byteSize()));
  }

  @Override
  default void copy(Region from, long fromOffset, Region to, long toOffset, long length) {
    Chunks.copy(view(from, fromOffset, length), view(to, toOffset, length));
  }

  @Override
  default void fill(Region region, long offset, long length, byte value) {
    Chunks.fill(view(region, offset, length), value);
  }
}
