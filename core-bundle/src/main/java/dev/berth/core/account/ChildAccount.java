package dev.berth.core.account;

import org.jspecify.annotations.Nullable;

/**
 * An account below the pool's. Its books start with one lane, so that one can be opened for each
 * task, and gain more only when threads meet in them.
 *
 * <p>A charge walks up through the children only; the {@link Ledger} at the top is charged
 * separately, by whoever holds one of its lanes.
 */
public final class ChildAccount extends Account {
  private final Account parent;

  ChildAccount(Account parent, String name, long limit) {
    super(parent.path() + "/" + name, new Books(limit, 1));
    this.parent = parent;
  }

  /**
   * Charges one buffer to {@code account} and the children above it, up to the first that contains
   * {@code origin}, which counts the buffer already. Ask {@link #obstacleTo} first: a refusal here
   * leaves a mark on the peaks below the obstacle.
   *
   * @return the account whose limit refused, with nothing charged, or else null
   */
  public static @Nullable Account charge(Account account, Account origin, long size) {
    for (Account at = account;
        at instanceof ChildAccount child && !origin.isWithin(child);
        at = child.parent) {
      Lane lane = child.books.charge(size);
      if (lane == null) {
        refund(account, child, size);
        return child;
      }
      lane.unlock();
    }
    return null;
  }

  /** Moves one buffer's charge, and answers like {@link #charge}. */
  public static @Nullable Account transfer(Account from, Account to, long size) {
    Account obstacle = to.obstacleTo(size);
    if (obstacle == null || from.isWithin(obstacle)) {
      obstacle = charge(to, from, size);
    }
    if (obstacle == null) {
      credit(from, to, size);
    }
    return obstacle;
  }

  /** Undoes a charge, up to the first account that contains {@code heir}. */
  public static void credit(Account account, Account heir, long size) {
    for (Account at = account;
        at instanceof ChildAccount child && !heir.isWithin(child);
        at = child.parent) {
      child.books.credit(size);
      child.leaveIfDone();
    }
  }

  private static void refund(Account account, Account obstacle, long size) {
    for (Account at = account;
        at instanceof ChildAccount child && !child.equals(obstacle);
        at = child.parent) {
      child.retract();
    }
    credit(account, obstacle, size);
  }

  @Override
  public @Nullable Account obstacleTo(long size) {
    return books.allows(size) ? parent.obstacleTo(size) : this;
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
    if (!isOpen() && stats().liveBuffers() == 0) {
      parent.forget(this);
    }
  }
}
