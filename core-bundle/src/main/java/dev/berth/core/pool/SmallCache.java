package dev.berth.core.pool;

import dev.berth.core.account.Lane;
import dev.berth.core.account.Ledger;
import dev.berth.core.buffer.Allocation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Released small blocks of one heap, kept in front of its lock. There is a {@link Shelf} for each
 * lane of the ledger rather than for each thread, so the number of threads does not matter and any
 * thread can flush them. Taking or putting a block does the books under the same lane's lock.
 */
final class SmallCache {
  private final Ledger ledger;
  private final List<Lane> lanes;
  private final @Nullable Shelf[] shelves;
  private volatile boolean sealed;

  SmallCache(Ledger ledger) {
    this.ledger = ledger;
    this.lanes = ledger.lanes();
    this.shelves = new Shelf[lanes.size()];
  }

  /** Returns a vacant allocation that is charged to the ledger and has an id, or else null. */
  @Nullable Allocation take(long size) {
    int sizeClass = SizeClass.of(size);
    Lane lane = ledger.enter();
    try {
      Shelf shelf = shelves[lane.index()];
      if (shelf == null || shelf.height(sizeClass) == 0) {
        shelf = restock(lane, sizeClass);
      }
      if (shelf == null || !lane.tryCharge(size)) {
        return null;
      }
      Allocation allocation = shelf.pop(sizeClass);
      allocation.assign(lane.nextId(), size);
      return allocation;
    } finally {
      lane.unlock();
    }
  }

  /** Credits a vacant allocation to the ledger, and returns whether there was room to keep it. */
  boolean put(Allocation allocation, int sizeClass) {
    Lane lane = ledger.enter();
    try {
      lane.credit(allocation.size());
      Shelf shelf = shelfOf(lane);
      boolean kept = !sealed && shelf.hasRoomFor(sizeClass);
      if (kept) {
        shelf.push(sizeClass, allocation);
      }
      return kept;
    } finally {
      lane.unlock();
    }
  }

  /** Refuses all later blocks. After this, one {@link #flush} empties the cache for good. */
  void seal() {
    sealed = true;
  }

  /** Gives every cached block back to its heap. */
  void flush() {
    List<Allocation> cached = new ArrayList<>();
    for (Lane lane : lanes) {
      lane.lock();
      try {
        Shelf shelf = shelves[lane.index()];
        if (shelf != null) {
          shelf.emptyInto(cached);
        }
      } finally {
        lane.unlock();
      }
    }
    cached.forEach(allocation -> allocation.discard().free());
  }

  /** Returns the cached bytes, without stopping anyone. */
  long bytes() {
    long bytes = 0;
    for (Shelf shelf : shelves) {
      bytes += shelf == null ? 0 : shelf.bytes();
    }
    return bytes;
  }

  private Shelf shelfOf(Lane lane) {
    Shelf shelf = shelves[lane.index()];
    if (shelf == null) {
      shelf = new Shelf();
      shelves[lane.index()] = shelf;
    }
    return shelf;
  }

  /**
   * Takes half of a well-filled stack from another lane. This is how blocks get back from a thread
   * that only releases to one that only allocates.
   */
  private @Nullable Shelf restock(Lane lane, int sizeClass) {
    for (Lane other : lanes) {
      Shelf source = shelves[other.index()];
      if (source != null && source.height(sizeClass) > Shelf.DEPTH / 2 && other.tryLock()) {
        try {
          Shelf shelf = shelfOf(lane);
          // Once it is sealed, a block must not slip behind the last flush.
          while (!sealed
              && shelf.hasRoomFor(sizeClass)
              && source.height(sizeClass) > shelf.height(sizeClass)) {
            shelf.push(sizeClass, source.pop(sizeClass));
          }
          return shelf.height(sizeClass) > 0 ? shelf : null;
        } finally {
          other.unlock();
        }
      }
    }
    return null;
  }
}
