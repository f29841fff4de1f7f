package dev.berth.spi;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The capability of reserving addresses and backing them page by page. Sizes and offsets are
 * multiples of {@link #pageSize()}. Threading is as for the allocator.
 */
@ConsumerType
public interface VirtualMemory {
  /** Returns the unit of mapping, a power of two. */
  long pageSize();

  /** Returns a page-aligned range without memory behind it, or null if there are no addresses. */
  @Nullable Region reserve(long size);

  /** Backs pages that are all unmapped, or returns false and backs none. */
  boolean map(Region range, long offset, long length);

  /** Gives back the memory of pages that are all mapped, by whichever calls. */
  void unmap(Region range, long offset, long length);

  /** Takes back a range in which nothing is mapped. */
  void release(Region range);
}
