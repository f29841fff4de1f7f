package dev.berth.pools;

import dev.berth.pools.Whole.Layout;
import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.Region;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reuses the smallest freed block that is large enough but not too large, without splitting it. */
final class FreeListPlacer implements Placer {
  private final PlacerContext context;
  private final int shift;
  private final long leastAlignment;
  private final long maxAllocation;
  private final long maxTotal;

  /** The layouts that have idle blocks, smallest first. */
  private final NavigableMap<Layout, Deque<Whole>> idle =
      new TreeMap<>(Comparator.comparingLong(Layout::size).thenComparingLong(Layout::alignment));

  private long total;

  FreeListPlacer(
      PlacerContext context, int shift, long leastAlignment, long maxAllocation, long maxTotal) {
    this.context = context;
    this.shift = shift;
    this.leastAlignment = leastAlignment;
    this.maxAllocation = maxAllocation;
    this.maxTotal = maxTotal;
  }

  @Override
  public @Nullable Block place(long size, long alignment) {
    if (size > maxAllocation || size > maxTotal) {
      return null;
    }
    Layout layout = new Layout(size, Math.max(alignment, leastAlignment));
    long largest = size > Long.MAX_VALUE >> shift ? Long.MAX_VALUE : size << shift;
    for (var entry = idle.ceilingEntry(layout);
        entry != null && entry.getKey().size() <= largest;
        entry = idle.higherEntry(entry.getKey())) {
      if (entry.getKey().alignment() >= layout.alignment()) {
        return takeNewest(entry);
      }
    }
    return allocate(layout);
  }

  @Override
  public void free(Block block) {
    Whole whole = (Whole) block;
    idle.computeIfAbsent(whole.layout(), _ -> new ArrayDeque<>(1)).addLast(whole);
  }

  @Override
  public void trim(long bytes) {
    long before = total;
    while (before - total < bytes && !idle.isEmpty()) {
      giveBackLargest();
    }
  }

  @Override
  public long largestBlock() {
    return maxAllocation;
  }

  @Override
  public long largestReserve() {
    return maxTotal;
  }

  @Override
  public void close() {
    trim(Long.MAX_VALUE);
  }

  private @Nullable Block allocate(Layout layout) {
    if (layout.size() > context.largestAllocation()) {
      return null;
    }
    while (true) {
      if (layout.size() <= maxTotal - total) {
        Region region = context.allocate(layout.size(), layout.alignment());
        if (region != null) {
          total += layout.size();
          return new Whole(region, layout);
        }
      }
      if (idle.isEmpty()) {
        return null;
      }
      giveBackLargest();
    }
  }

  private void giveBackLargest() {
    var largest = idle.lastEntry();
    context.free(largest.getValue().getLast().region());
    total -= takeNewest(largest).size();
  }

  private Whole takeNewest(Map.Entry<Layout, Deque<Whole>> entry) {
    Whole newest = entry.getValue().removeLast();
    if (entry.getValue().isEmpty()) {
      idle.remove(entry.getKey());
    }
    return newest;
  }
}
