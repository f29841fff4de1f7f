package dev.berth.core.manager;

import dev.berth.Buffer;
import dev.berth.MoveReport;
import dev.berth.Pin;
import dev.berth.PinGroup;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSpec;
import dev.berth.PoolStats;
import dev.berth.core.account.Account;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.buffer.BufferView;
import dev.berth.core.buffer.Pins;
import dev.berth.core.inspect.Snapshot;
import dev.berth.core.pool.PoolCore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The application's handle to a pool. A tenant's allocates on, and clears, only its own account.
 */
final class PoolHandle extends AllocatorHandle implements Pool {
  private final boolean owned;

  /** Closing a handle that does not own its pool does nothing. */
  PoolHandle(ManagedPool pool, Account account, boolean owned) {
    super(pool, account);
    this.owned = owned;
  }

  @Override
  public String name() {
    return pool.core().name();
  }

  @Override
  public PoolSpec spec() {
    return pool.core().settings().spec();
  }

  @Override
  public PoolStats stats() {
    return pool.core().stats();
  }

  @Override
  public long trim() {
    return entered().trim();
  }

  @Override
  public MoveReport defragment() {
    entered();
    return pool.steward().defragment();
  }

  @Override
  public MoveReport moveTo(String device) {
    entered();
    return pool.moveTo(device);
  }

  @Override
  public PinGroup pinAll(Buffer... buffers) {
    PoolCore core = entered();
    List<BufferHandle> wholes =
        Arrays.stream(buffers).map(buffer -> BufferView.of(buffer).enter()).toList();
    for (BufferHandle whole : wholes) {
      if (!core.equals(whole.allocation().home())) {
        throw new IllegalArgumentException(whole + " is not in pool " + name());
      }
    }
    core.keeper().pinResident(wholes);
    List<Pin> pins = new ArrayList<>();
    try {
      Arrays.stream(buffers).forEach(buffer -> pins.add(buffer.pin()));
      return new Pins(pins);
    } catch (RuntimeException e) {
      pins.forEach(Pin::close);
      throw e;
    } finally {
      wholes.forEach(whole -> whole.allocation().unpin());
    }
  }

  @Override
  public void clear() {
    pool.reclaim(account());
    pool.core().trim();
  }

  @Override
  public PoolSnapshot snapshot() {
    return Snapshot.of(entered());
  }

  @Override
  public void close() {
    if (owned) {
      pool.close(pool.core().ledger());
    }
  }

  @Override
  public String toString() {
    return "pool " + spec();
  }

  private PoolCore entered() {
    pool.core().enter();
    return pool.core();
  }
}
