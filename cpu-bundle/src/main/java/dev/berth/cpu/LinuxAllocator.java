package dev.berth.cpu;

import static dev.berth.cpu.HostRegion.roundUp;

import dev.berth.BerthException;
import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds virtual memory and huge pages, whose first touch is several times faster.
 *
 * <p>A range is one readable and writable mapping for its whole life. The kernel backs a page when
 * it is first touched, so {@link #map} only charges the budget. Protecting or advising page by page
 * would split the mapping, and a process may have only 65,530 of those.
 */
final class LinuxAllocator extends MallocAllocator implements VirtualMemory {
  private static final long PAGE = 2L << 20;

  /** A multiple of the base page size of every supported kernel. */
  private static final long MAPPING_UNIT = 64L << 10;

  private final boolean hugePages = hugePagesFit();

  LinuxAllocator(HostBudget budget) {
    super(budget);
  }

  /** Returns whether this is a Linux on which {@link Libc}'s constants hold. */
  static boolean isSupported() {
    return "Linux".equals(System.getProperty("os.name"))
        && Set.of("amd64", "aarch64", "riscv64").contains(System.getProperty("os.arch", ""));
  }

  @Override
  @Nullable HostRegion take(long size, long alignment) {
    return size < PAGE ? super.take(size, alignment) : mapping(size, Math.max(alignment, PAGE));
  }

  @Override
  void giveBack(HostRegion region) {
    if (region.size() < PAGE) {
      super.giveBack(region);
    } else {
      release(region);
    }
  }

  @Override
  public long pageSize() {
    return PAGE;
  }

  @Override
  public @Nullable Region reserve(long size) {
    return mapping(size, PAGE);
  }

  @Override
  public boolean map(Region range, long offset, long length) {
    return budget.tryTake(length);
  }

  @Override
  public void unmap(Region range, long offset, long length) {
    if (!Libc.madvise(range.address() + offset, length, Libc.MADV_DONTNEED)) {
      throw new BerthException(
          "The kernel would not take back " + length + " bytes. Are they locked in memory?");
    }
    budget.giveBack(length);
  }

  @Override
  public void release(Region range) {
    if (!Libc.munmap(range.address(), roundUp(range.size(), MAPPING_UNIT))) {
      throw new BerthException(
          "The kernel would not unmap " + range.size() + " bytes. Raise vm.max_map_count.");
    }
  }

  private @Nullable HostRegion mapping(long size, long alignment) {
    long length = roundUp(size, MAPPING_UNIT);
    long base = Libc.mmap(length + alignment);
    if (base == Libc.MAP_FAILED) {
      return null;
    }
    long start = roundUp(base, alignment);
    // A margin that cannot be cut off costs addresses, but no memory.
    if (start > base) {
      Libc.munmap(base, start - base);
    }
    Libc.munmap(start + length, base + alignment - start);
    if (hugePages) {
      Libc.madvise(start, length, Libc.MADV_HUGEPAGE);
    }
    return HostRegion.aligned(start, size, alignment);
  }

  /** Larger huge pages, as on some ARM kernels, would back more than the budget was charged for. */
  private static boolean hugePagesFit() {
    try {
      Path size = Path.of("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size");
      return Files.readAllLines(size).contains(Long.toString(PAGE));
    } catch (IOException noHugePages) {
      return false;
    }
  }
}
