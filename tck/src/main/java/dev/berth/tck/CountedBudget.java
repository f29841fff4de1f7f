package dev.berth.tck;

import dev.berth.spi.HostBudget;

/** A host budget whose use a check can read, and that it can cut off. Thread-safe. */
final class CountedBudget implements HostBudget {
  private static final long TOTAL = 512L << 20;

  private long taken;
  private boolean refusing;

  @Override
  public synchronized boolean tryTake(long bytes) {
    if (bytes > freeBytes()) {
      return false;
    }
    taken += bytes;
    return true;
  }

  @Override
  public synchronized void giveBack(long bytes) {
    taken -= bytes;
  }

  @Override
  public long totalBytes() {
    return TOTAL;
  }

  @Override
  public synchronized long freeBytes() {
    return refusing ? 0 : TOTAL - taken;
  }

  synchronized long taken() {
    return taken;
  }

  synchronized void refuseFromNowOn() {
    refusing = true;
  }
}
