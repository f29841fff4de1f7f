package dev.berth.stress.soak;

import dev.berth.Pool;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A pool, and the record of its clears that tells why a buffer may have died. Thread-safe. */
final class Site {
  private final Pool pool;
  private final AtomicLong clearsBegun = new AtomicLong();
  private final AtomicLong clearsEnded = new AtomicLong();
  private final ReadWriteLock clearing = new ReentrantReadWriteLock();

  Site(Pool pool) {
    this.pool = pool;
  }

  Pool pool() {
    return pool;
  }

  /** Returns a moment to give to {@link #wasClearedSince}. */
  long now() {
    return clearsEnded.get();
  }

  boolean wasClearedSince(long moment) {
    return clearsBegun.get() > moment;
  }

  /** Runs something that kills buffers under their owners. */
  void clear(Runnable how) {
    clearing.writeLock().lock();
    try {
      clearsBegun.incrementAndGet();
      how.run();
    } finally {
      clearsEnded.incrementAndGet();
      clearing.writeLock().unlock();
    }
  }

  /** Runs work for which the application must keep a buffer alive. */
  void withoutClears(Runnable work) {
    clearing.readLock().lock();
    try {
      work.run();
    } finally {
      clearing.readLock().unlock();
    }
  }
}
