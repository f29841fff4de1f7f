package dev.berth.core.pool;

import dev.berth.BerthException;
import dev.berth.core.buffer.Marks;
import dev.berth.core.buffer.Timeline;
import dev.berth.core.report.Log;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Released blocks of one heap that streams may still be using. Each goes back to the placer, and so
 * merges with its neighbours, only when its fences have passed. Thread-safe.
 */
public final class Quarantine {
  /** How many of a stream's latest blocks a request looks at. */
  private static final int SEARCH_DEPTH = 64;

  /** Oldest first, by the stream that used the block last. Guarded by this. */
  private final Map<Timeline, Deque<Entry>> queues = new HashMap<>();

  private volatile long bytes;

  record Entry(Extent extent, Marks marks) {}

  Quarantine() {}

  /** Returns the bytes that wait. */
  public long bytes() {
    return bytes;
  }

  /** Frees the blocks whose fences have passed. */
  public void sweep() {
    sweep(true);
  }

  /** Waits for the fences of some block, frees what has passed, and returns false if none waits. */
  public boolean awaitOne() {
    Optional<Entry> oldest;
    synchronized (this) {
      oldest = queues.values().stream().map(Deque::getFirst).findFirst();
    }
    oldest.ifPresent(entry -> entry.marks().await());
    sweep();
    return oldest.isPresent();
  }

  /** Waits for every block, and frees it. If waiting fails, that is logged and the blocks stay. */
  public void awaitAll() {
    try {
      for (boolean more = true; more; ) {
        more = awaitOne();
      }
    } catch (BerthException e) {
      Log.warn("Released memory is held back: " + e.getMessage());
    }
  }

  /** A cheaper {@link #sweep()}, which stops at each stream's first block that must stay. */
  void sweepOldest() {
    sweep(false);
  }

  synchronized void add(Extent extent, Marks marks) {
    extent.setOwner(null);
    queues.computeIfAbsent(marks.timeline(), _ -> new ArrayDeque<>()).add(new Entry(extent, marks));
    bytes = bytes + extent.size();
  }

  /** Takes out a block that fits snugly and has work pending on that stream alone. */
  synchronized @Nullable Entry reuse(Timeline timeline, long size, long alignment) {
    Deque<Entry> queue = queues.get(timeline);
    if (queue == null) {
      return null;
    }
    Iterator<Entry> newestFirst = queue.descendingIterator();
    for (int seen = 0; seen < SEARCH_DEPTH && newestFirst.hasNext(); seen++) {
      Entry entry = newestFirst.next();
      long spare = entry.extent().size() - size;
      if (spare >= 0
          && spare <= Math.max(size / 4, 512)
          && entry.extent().isAlignedTo(alignment)
          && entry.marks().areOnOneTimeline()) {
        newestFirst.remove();
        queues.values().removeIf(Deque::isEmpty);
        bytes = bytes - entry.extent().size();
        return entry;
      }
    }
    return null;
  }

  private void sweep(boolean thorough) {
    if (bytes != 0) {
      freePassed(thorough);
    }
  }

  /** A block counts as waiting until it is free, or a second sweeper would miss it altogether. */
  private synchronized void freePassed(boolean thorough) {
    for (Deque<Entry> queue : queues.values()) {
      for (Iterator<Entry> entries = queue.iterator(); entries.hasNext(); ) {
        Entry entry = entries.next();
        if (entry.marks().havePassed()) {
          entries.remove();
          long size = entry.extent().size();
          entry.extent().free();
          bytes = bytes - size;
        } else if (!thorough) {
          break;
        }
      }
    }
    queues.values().removeIf(Deque::isEmpty);
  }
}
