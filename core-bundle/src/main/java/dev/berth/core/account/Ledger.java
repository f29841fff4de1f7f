package dev.berth.core.account;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool's own account, which gives each buffer its id. It has all its lanes from the start, since
 * the pool's caches are striped by them.
 */
public final class Ledger extends Account {
  /** Opens the books of a pool. */
  public Ledger(String pool, long limit) {
    super(pool, new Books(limit, Books.MOST_LANES));
  }

  /** Returns the lanes by index. */
  public List<Lane> lanes() {
    return books.lanes();
  }

  /** Locks and returns the calling thread's lane. */
  public Lane enter() {
    return books.enter();
  }

  /** Charges one buffer and returns its id, or returns 0 if that would pass the limit. */
  public long charge(long size) {
    Lane lane = books.charge(size);
    if (lane == null) {
      return 0;
    }
    long id = lane.latestId();
    lane.unlock();
    return id;
  }

  /** Takes one buffer off the books. */
  public void credit(long size) {
    books.credit(size);
  }

  @Override
  public @Nullable Account obstacleTo(long size) {
    return books.allows(size) ? null : this;
  }

  @Override
  public boolean isWithin(Account other) {
    return equals(other);
  }
}
