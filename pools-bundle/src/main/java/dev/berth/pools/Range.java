package dev.berth.pools;

import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;

/** An extent of reserved addresses, which knows its mapped pages. */
final class Range extends Extent {
  private final VirtualMemory memory;
  private final int pageShift;
  private final PageMap pages = new PageMap();

  /** Everything below this offset is mapped. It answers a warm pool's only question. */
  private long solid;

  Range(Heap heap, Region region, VirtualMemory memory, long pageSize) {
    super(heap, region);
    this.memory = memory;
    this.pageShift = Long.numberOfTrailingZeros(pageSize);
  }

  @Override
  boolean isMapped(long from, long to) {
    return to <= solid || pages.nextUnmapped(floor(from), ceiling(to)) == ceiling(to);
  }

  @Override
  long unmappedBytes(long from, long to) {
    long last = ceiling(to);
    long count = 0;
    for (long run = pages.nextUnmapped(floor(from), last); run < last; ) {
      long runEnd = pages.nextMapped(run, last);
      count += runEnd - run;
      run = pages.nextUnmapped(runEnd, last);
    }
    return count << pageShift;
  }

  @Override
  boolean map(long from, long to) {
    long last = ceiling(to);
    for (long run = pages.nextUnmapped(floor(from), last); run < last; ) {
      long runEnd = pages.nextMapped(run, last);
      if (!memory.map(region, run << pageShift, (runEnd - run) << pageShift)) {
        return false;
      }
      pages.set(run, runEnd, true);
      solid = pages.nextUnmapped(floor(solid), Long.MAX_VALUE) << pageShift;
      run = pages.nextUnmapped(runEnd, last);
    }
    return true;
  }

  @Override
  long unmap(long from, long to, long wanted) {
    long last = floor(to);
    long done = 0;
    for (long run = pages.nextMapped(ceiling(from), last); run < last && done < wanted; ) {
      long runEnd = pages.nextUnmapped(run, last);
      long count = ceiling(Math.min((runEnd - run) << pageShift, wanted - done));
      long start = runEnd - count; // The top of the run, since blocks are cut from the bottom.
      memory.unmap(region, start << pageShift, count << pageShift);
      pages.set(start, runEnd, false);
      solid = Math.min(solid, start << pageShift);
      done += count << pageShift;
      run = pages.nextMapped(runEnd, last);
    }
    return done;
  }

  private long floor(long offset) {
    return offset >>> pageShift;
  }

  private long ceiling(long offset) {
    return -(-offset >> pageShift);
  }
}
