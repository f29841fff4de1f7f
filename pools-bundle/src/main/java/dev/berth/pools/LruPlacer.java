package dev.berth.pools;

import static java.util.Objects.requireNonNull;

import dev.berth.pools.Whole.Layout;
import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.Region;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** Keeps freed blocks for requests of exactly their size and alignment. */
final class LruPlacer implements Placer {
  private final PlacerContext context;
  private final int maxLayouts;

  /** The layouts that have idle blocks, least recently used first; their blocks, oldest first. */
  private final SequencedMap<Layout, Deque<Whole>> byLayout = new LinkedHashMap<>();

  /** The same blocks, in the order in which they were freed. */
  private final SequencedSet<Whole> byAge = new LinkedHashSet<>();

  LruPlacer(PlacerContext context, int maxLayouts) {
    this.context = context;
    this.maxLayouts = maxLayouts;
  }

  @Override
  public @Nullable Block place(long size, long alignment) {
    Layout layout = new Layout(size, alignment);
    Deque<Whole> idle = byLayout.remove(layout);
    if (idle == null) {
      return allocate(layout);
    }
    Whole newest = idle.removeLast();
    byAge.remove(newest);
    if (!idle.isEmpty()) {
      byLayout.putLast(layout, idle);
    }
    return newest;
  }

  @Override
  public void free(Block block) {
    Whole whole = (Whole) block;
    Deque<Whole> idle = byLayout.get(whole.layout());
    if (idle == null) {
      if (byLayout.size() == maxLayouts) {
        for (Whole evicted : List.copyOf(byLayout.firstEntry().getValue())) {
          giveBack(evicted);
        }
      }
      idle = new ArrayDeque<>(1);
    }
    idle.addLast(whole);
    byLayout.putLast(whole.layout(), idle);
    byAge.addLast(whole);
  }

  @Override
  public void trim(long bytes) {
    for (long done = 0; done < bytes && !byAge.isEmpty(); ) {
      Whole oldest = byAge.getFirst();
      giveBack(oldest);
      done += oldest.size();
    }
  }

  @Override
  public boolean needsZeroing() {
    return true;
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
      Region region = context.allocate(layout.size(), layout.alignment());
      if (region != null) {
        return new Whole(region, layout);
      }
      if (byAge.isEmpty()) {
        return null;
      }
      giveBack(byAge.getFirst());
    }
  }

  /** Frees a block that is the oldest of its layout. */
  private void giveBack(Whole block) {
    context.free(block.region());
    byAge.remove(block);
    Deque<Whole> idle = requireNonNull(byLayout.get(block.layout()));
    idle.removeFirst();
    if (idle.isEmpty()) {
      byLayout.remove(block.layout());
    }
  }
}
