package dev.berth.core.spill;

import dev.berth.core.buffer.Resident;
import dev.berth.core.pool.PoolCore;
import dev.berth.spi.HostBudget;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Finds room off the device for one pool: host memory while the budget lasts, then a file. */
public final class SpillStore {
  private final PoolCore pool;
  private final HostBudget budget;

  private final AtomicLong hostBytes = new AtomicLong();

  /** Guarded by this. */
  private @Nullable SpillFile file;

  /** Creates the store of a pool. */
  public SpillStore(PoolCore pool, HostBudget budget) {

    this.pool = pool;
    this.budget = budget;
  }

  /**
   * Returns room for the bytes of {@code source}, which the caller frees.
   *
   * @param inPassing whether they are to return soon. Otherwise those of a device that is host
   *     memory go to the file, since another place in memory would save nothing.
   */
  public Spilled reserve(Resident source, long size, boolean inPassing) {
    Vault vault = null;
    if (source.isHollow()) {
      vault = new NoVault();
    } else if (inPassing || !source.driver().traits().isDirect()) {
      vault = inHost(size);
    }
    return new Spilled(
        vault != null ? vault : inFile(size), size, source.generation(), pool.counters());
  }

  private @Nullable Vault inHost(long size) {
    if (!budget.tryTake(size)) {
      return null;
    }
    Runnable giveBack =
        () -> {
          hostBytes.addAndGet(-size);
          budget.giveBack(size);
        };
    boolean allowed = hostBytes.addAndGet(size) <= pool.settings().spillHostLimit();
    Vault vault = allowed ? HostVault.allocate(size, giveBack) : null;
    if (vault == null) {
      giveBack.run();
    }
    return vault;
  }

  private synchronized Vault inFile(long size) {
    SpillFile open = file;
    long position = open == null ? -1 : open.reserve(size);
    if (open == null || position < 0) {
      open = SpillFile.create(pool.settings().spillDirectory());
      file = open;
      position = open.reserve(size);
    }
    return new FileVault(open, position, size, pool.counters());
  }
}
