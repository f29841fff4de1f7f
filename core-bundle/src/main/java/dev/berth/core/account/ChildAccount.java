package dev.berth.core.account;

import dev.berth.AllocatorStats;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An account below the pool's. It is a few counters, so that one can be opened for each task.
 *
 * <p>A charge walks up through the children only; the {@link Ledger} at the top is charged
 * separately, by whoever holds one of its lanes.
 */
public final class ChildAccount extends Account {
  private final Account parent;
  private final AtomicLong liveBytes = new AtomicLong();
  private final AtomicLong peakBytes = new AtomicLong();
  private final AtomicLong charges = new AtomicLong();
  private final AtomicLong credits = new AtomicLong();
  private volatile long limit;

  ChildAccount(Account parent, String name, long limit) {
    super(parent.path() + "/" + name);
    this.parent = parent;
    this.limit = limit;
  }

  /**
   * Charges one buffer to {@code account} and the children above it, up to the first that contains
   * {@code origin}, which counts the buffer already.
   *
   * @return the account whose limit refused, with nothing charged, or else null
   */
  public static @Nullable Account charge(Account account, Account origin, long size) {
    if (!(account instanceof ChildAccount child) || origin.isWithin(child)) {
      return null;
    }
    long before;
    do {
      before = child.liveBytes.get();
      if (size > child.limit - before) {
        return child;
      }
    } while (!child.liveBytes.compareAndSet(before, before + size));
    Account obstacle = charge(child.parent, origin, size);
    if (obstacle != null) {
      child.liveBytes.addAndGet(-size);
      return obstacle;
    }
    child.charges.incrementAndGet();
    if (before + size > child.peakBytes.get()) {
      child.peakBytes.accumulateAndGet(before + size, Math::max);
    }
    return null;
  }

  /** Undoes a charge, up to the first account that contains {@code heir}. */
  public static void credit(Account account, Account heir, long size) {
    for (Account at = account;
        at instanceof ChildAccount child && !heir.isWithin(child);
        at = child.parent) {
      child.liveBytes.addAndGet(-size);
      child.credits.incrementAndGet();
      child.leaveIfDone();
    }
  }

  @Override
  public AllocatorStats stats() {
    long live = liveBytes.get();
    long gone = credits.get();
    long ever = charges.get();
    return new Figures(path(), live, Math.max(live, peakBytes.get()), ever - gone, ever, limit);
  }

  @Override
  public void setLimit(long limit) {
    this.limit = checkedLimit(limit);
  }

  @Override
  public @Nullable Account obstacleTo(long size) {
    return size > limit - liveBytes.get() ? this : parent.obstacleTo(size);
  }

  @Override
  public boolean isWithin(Account other) {
    return equals(other) || parent.isWithin(other);
  }

  @Override
  public boolean close() {
    boolean wasOpen = super.close();
    leaveIfDone();
    return wasOpen;
  }

  private void leaveIfDone() {
    if (!isOpen() && credits.get() == charges.get()) {
      parent.forget(this);
    }
  }
}
