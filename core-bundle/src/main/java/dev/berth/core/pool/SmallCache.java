package dev.berth.core.pool;

import dev.berth.core.account.Lane;
import dev.berth.core.account.Ledger;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Bin;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Released small blocks of one heap, kept in front of its lock. There is a {@link Shelf} for each
 * lane of the ledger rather than for each thread, so the number of threads does not matter and any
 * thread can flush them. Taking or putting a block does the books under the same lane's lock.
 */
final class SmallCache extends Bin {
  /** Often enough to keep a busy shelf young, at an eighth of a byte of garbage for each buffer. */
  private static final int CHARGES_PER_REJUVENATION = 1 << 16;

  private final Ledger ledger;

  /** By lane, each made under its lane's lock on first use. */
  private final @Nullable Shelf[] shelves;

  /** The shelf that each thread used last, which saves the way through the ledger. A hint. */
  private final @Nullable Shelf[] recent = new Shelf[Lane.THREAD_SLOTS];

  private volatile boolean sealed;

  SmallCache(Ledger ledger) {
    this.ledger = ledger;
    this.shelves = new Shelf[ledger.lanes().size()];
  }

  /** Returns a vacant allocation that is charged to the ledger and has an id, or else null. */
  @Nullable Allocation take(long size) {
    int sizeClass = SizeClass.of(size);
    Shelf shelf = enter();
    Lane lane = shelf.lane;
    try {
      if (((lane.charges() + 1) & (CHARGES_PER_REJUVENATION - 1)) == 0) {
        shelf.rejuvenate();
      }
      if (shelf.isEmpty(sizeClass) || !lane.tryCharge(size)) {
        return null;
      }
      Allocation top = shelf.pop(sizeClass);
      top.assign(lane.nextId(), size);
      return top;
    } finally {
      lane.unlock();
    }
  }

  /**
   * Returns a vacant allocation that is on no books, or else null. It finds what {@link #take}
   * cannot: a block that the lane has no credit for, or one that another lane has plenty of.
   */
  @Nullable Allocation search(long size) {
    int sizeClass = SizeClass.of(size);
    Shelf shelf = enterByLedger(); // The hint may be of a lane that the thread has left.
    if (shelf.isEmpty(sizeClass)) {
      restock(shelf, sizeClass);
    }
    Allocation top = shelf.isEmpty(sizeClass) ? null : shelf.pop(sizeClass);
    shelf.lane.unlock();
    return top;
  }

  @Override
  public boolean put(Allocation allocation) {
    long size = allocation.size();
    int sizeClass = SizeClass.of(size);
    Shelf shelf = enter();
    Lane lane = shelf.lane;
    lane.credit(size);
    boolean kept = !sealed && shelf.push(sizeClass, allocation);
    lane.unlock();
    return kept;
  }

  /** Refuses all later blocks. After this, one {@link #flush} empties the cache for good. */
  void seal() {
    sealed = true;
  }

  /** Gives every cached block back to its heap. */
  void flush() {
    List<Allocation> cached = new ArrayList<>();
    for (Lane lane : ledger.lanes()) {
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

  /** Returns a shelf whose lane the caller must unlock. */
  private Shelf enter() {
    Shelf shelf = recent[Lane.threadSlot()];
    return shelf != null && shelf.lane.tryLock() ? shelf : enterByLedger();
  }

  private Shelf enterByLedger() {
    Lane lane = ledger.enter();
    Shelf shelf = shelves[lane.index()];
    if (shelf == null) {
      try {
        shelf = new Shelf(lane);
      } catch (OutOfMemoryError e) {
        lane.unlock();
        throw e;
      }
      shelves[lane.index()] = shelf;
    }
    recent[Lane.threadSlot()] = shelf;
    return shelf;
  }

  /** This is how blocks get back from a thread that only releases to one that only allocates. */
  private void restock(Shelf shelf, int sizeClass) {
    for (Shelf source : shelves) {
      if (source != null && source.isWellStocked(sizeClass) && source.lane.tryLock()) {
        // Once the cache is sealed, a block must not slip behind the last flush.
        if (!sealed) {
          source.shareWith(shelf, sizeClass);
        }
        source.lane.unlock();
        return;
      }
    }
  }
}
