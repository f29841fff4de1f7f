package dev.berth.core.account;

import dev.berth.core.lock.BackoffLock;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One stripe of an account's {@link Books}, used by the threads that map to it. Its lock guards its
 * fields. In a {@link Ledger} it also guards the same stripe of the pool's caches, so that a small
 * allocation takes one lock in all.
 */
public final class Lane extends BackoffLock {
  /** The number of values of {@link #threadSlot()}. */
  public static final int THREAD_SLOTS = 256;

  private static final int IDS_PER_LEASE = 1024;

  /** A few microseconds: time for a visit, but not for a holder that has lost its processor. */
  private static final int PATIENT_SPINS = 256;

  private final int index;
  private final AtomicLong unleasedIds;
  private long nextId;
  private long leaseEnd;

  /** The bytes that it may charge without asking. */
  long credit;

  long charges;
  long releases;
  long chargesAtLastShare;

  /**
   * The credit that may not be spent: none, or all while the live bytes exceed a lowered limit. As
   * a number it saves each charge a branch.
   */
  long frozen;

  // Keeps the fields above off the next object's cache line.
  long pad0;
  long pad1;
  long pad2;
  long pad3;
  long pad4;
  long pad5;
  long pad6;
  long pad7;

  Lane(int index, AtomicLong unleasedIds) {
    this.index = index;
    this.unleasedIds = unleasedIds;
  }

  /** Returns the calling thread's place in a table that is shared by all threads. */
  public static int threadSlot() {
    return (int) Thread.currentThread().threadId() & (THREAD_SLOTS - 1);
  }

  /** Returns its position among its account's lanes. */
  public int index() {
    return index;
  }

  /** Returns how many buffers it has charged. */
  public long charges() {
    return charges;
  }

  /** Charges one buffer if the lane's credit covers it. */
  public boolean tryCharge(long size) {
    if (!seemsToCover(size)) {
      return false;
    }
    credit -= size;
    charges++;
    return true;
  }

  /** Takes one buffer off the books. */
  public void credit(long size) {
    credit += size;
    releases++;
  }

  /** Returns an id that is unique in the pool, and higher than any that this lane gave before. */
  public long nextId() {
    if (nextId == leaseEnd) {
      lease();
    }
    return nextId++;
  }

  /** Returns an id that is higher than any other lane's too, so that ids tell the order. */
  long latestId() {
    if (leaseEnd != unleasedIds.get()) {
      lease();
    }
    return nextId();
  }

  /**
   * Takes a busy lane's lock, unless the holder turns out to be another of its users. A visitor,
   * who settles the books or flushes a cache, is no reason to leave a lane's credit and blocks.
   */
  boolean lockAfterVisitor() {
    long uses = charges + releases;
    for (int spins = 0; isHeld() && spins < PATIENT_SPINS; spins++) {
      Thread.onSpinWait();
    }
    return uses == charges + releases && tryLock();
  }

  /** Exact under the lock, and a hint without it. */
  boolean seemsToCover(long size) {
    return size <= credit - frozen;
  }

  private void lease() {
    nextId = unleasedIds.getAndAdd(IDS_PER_LEASE);
    leaseEnd = nextId + IDS_PER_LEASE;
  }
}
