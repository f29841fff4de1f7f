package dev.berth.cpu;

import dev.berth.spi.HostAllocator;
import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Regions from {@code malloc}, on any system. An {@code Arena} for each region would zero it, and
 * stop every thread to free it.
 */
class MallocAllocator implements HostAllocator {
  /** A cache line, and the width of the widest vector registers. */
  private static final long ALIGNMENT = 64;

  final HostBudget budget;

  MallocAllocator(HostBudget budget) {
    this.budget = budget;
  }

  @Override
  public final @Nullable Region allocate(long size, long alignment) {
    if (!budget.tryTake(size)) {
      return null;
    }
    HostRegion region = null;
    try {
      region = take(size, alignment);
      return region;
    } finally {
      if (region == null) {
        budget.giveBack(size);
      }
    }
  }

  @Override
  public final void free(Region region) {
    giveBack((HostRegion) region);
    budget.giveBack(region.size());
  }

  /** Takes memory from the system, or returns null. */
  @Nullable HostRegion take(long size, long alignment) {
    long base = Libc.malloc(size + alignment - 1);
    return base == 0 ? null : HostRegion.aligned(base, size, alignment);
  }

  /** Undoes {@link #take}. */
  void giveBack(HostRegion region) {
    Libc.free(region.base());
  }

  @Override
  public final MemorySegment view(Region region, long offset, long length) {
    return ((HostRegion) region).bytes().asSlice(offset, length);
  }

  @Override
  public final long totalBytes() {
    return budget.totalBytes();
  }

  @Override
  public final long freeBytes() {
    return budget.freeBytes();
  }

  @Override
  public final long alignment() {
    return ALIGNMENT;
  }

  @Override
  public final void close() {}
}
