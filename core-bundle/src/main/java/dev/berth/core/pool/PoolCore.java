package dev.berth.core.pool;

import static java.util.Objects.requireNonNull;

import dev.berth.Allocator;
import dev.berth.PoolStats;
import dev.berth.core.account.Account;
import dev.berth.core.account.ChildAccount;
import dev.berth.core.account.Ledger;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Bin;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.buffer.CountEvent;
import dev.berth.core.buffer.Home;
import dev.berth.core.buffer.Marks;
import dev.berth.core.buffer.Storage;
import dev.berth.core.plugin.Registry;
import dev.berth.spi.RefCountListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The parts of one pool, and the way back in for its buffers. Thread-safe. */
public final class PoolCore extends Home {
  private final Ledger ledger;
  private final Counters counters = new Counters();
  private final Heaps heaps;
  private final Roster roster;
  private volatile Settings settings;
  private @Nullable Keeper keeper;

  /** Creates a pool, which needs a {@linkplain #setKeeper keeper} before it is used. */
  public PoolCore(Settings settings, Registry registry, Duration grace) {
    super(settings.spec().name(), settings.confined() ? Thread.currentThread() : null);
    this.settings = settings;
    this.ledger = new Ledger(name(), settings.spec().limit());
    this.heaps = new Heaps(this, registry, grace);
    this.roster = new Roster(heaps);
  }

  /** Completes the pool; the keeper is built on it, so it cannot come with the constructor. */
  public void setKeeper(Keeper keeper) {
    this.keeper = keeper;
  }

  /** Returns the layers above. */
  public Keeper keeper() {
    return requireNonNull(keeper);
  }

  /** Returns the settings in force. */
  public Settings settings() {
    return settings;
  }

  /** Changes the settings; buffers that they no longer suit move in the background. */
  public void update(UnaryOperator<Settings> change) {
    synchronized (this) {
      Settings next = change.apply(settings);
      settings = next;
      ledger.setLimit(next.spec().limit());
    }
    if (isAccessible() && stats().reservedBytes() > settings.spec().maxReserved()) {
      heaps.all().forEach(Heap::flush);
    }
    if (heaps.reconsider(false) || roster.hasOffDevice()) {
      keeper().wake();
    }
  }

  /** Makes a listed device the first choice. */
  public void prefer(String device) {
    update(
        now -> {
          List<String> devices = new ArrayList<>(now.spec().devices());
          devices.addFirst(device);
          return now.withSpec(now.spec().on(devices.toArray(String[]::new)));
        });
  }

  /** Returns the pool's own account. */
  public Ledger ledger() {
    return ledger;
  }

  /** Returns its heaps. */
  public Heaps heaps() {
    return heaps;
  }

  /** Returns the way to its buffers. */
  public Roster roster() {
    return roster;
  }

  /** Returns its counters. */
  public Counters counters() {
    return counters;
  }

  /** Returns its figures; any thread may ask. */
  public PoolStats stats() {
    long cached = heaps.all().stream().mapToLong(heap -> heap.cache().bytes()).sum();
    return counters.read(ledger.stats(), settings.spec().maxReserved(), cached);
  }

  /** Returns whether the calling thread may touch the heaps. */
  public boolean isAccessible() {
    Thread user = soleUser();
    return user == null || user.equals(Thread.currentThread()) || !user.isAlive();
  }

  /** Gives idle memory back, and returns how many bytes. */
  public long trim() {
    return heaps.all().stream().mapToLong(heap -> heap.trim(Long.MAX_VALUE)).sum();
  }

  /** After the ledger is closed: gives idle memory back, now and as buffers are released. */
  public void windDown() {
    heaps.windDown();
    if (isAccessible()) {
      heaps.all().forEach(Heap::tidy);
    } else {
      requestChores();
    }
  }

  /** Returns whether the pool is closed and has nothing left. */
  public boolean isFinished() {
    return !ledger.isOpen() && ledger.stats().liveBuffers() == 0 && heaps.all().isEmpty();
  }

  @Override
  public void free(Allocation allocation) {
    leaveChildAccounts(allocation);
    recycle(allocation);
  }

  @Override
  public void writeOff(Allocation allocation) {
    leaveChildAccounts(allocation);
    ledger.credit(allocation.size());
  }

  private void leaveChildAccounts(Allocation allocation) {
    if (isHeard()) {
      tell(CountEvent.of(RefCountListener.Change.FREED, allocation, 0, 0, null));
    }
    if (allocation.account() instanceof ChildAccount child) {
      ChildAccount.credit(child, ledger, allocation.size());
    }
  }

  @Override
  public void recycle(Allocation allocation) {
    Bin bin = allocation.bin();
    if (bin == null) {
      ledger.credit(allocation.size());
    }
    if (bin == null || !bin.put(allocation)) {
      dispose(allocation);
    }
  }

  @Override
  public void dispose(Allocation allocation) {
    Storage storage = allocation.discard();
    Storage shadow = allocation.shadow();
    if (shadow != null) {
      allocation.setShadow(null);
      shadow.free();
    }
    Marks marks = allocation.marks();
    if (!(storage instanceof Extent extent)) {
      roster.removeOffDevice(allocation);
      storage.free();
    } else if (marks == null || marks.havePassed()) {
      extent.free();
    } else {
      quarantine(extent, marks);
    }
  }

  @Override
  public void settle(Allocation allocation) {
    keeper().settle(allocation);
  }

  @Override
  public void restoreAndPin(BufferHandle buffer) {
    keeper().pinResident(List.of(buffer));
  }

  @Override
  public void transfer(Allocation allocation, Allocator target) {
    if (!(target instanceof Holder holder && holder.account().isWithin(ledger))) {
      throw new IllegalArgumentException(
          "Cannot transfer a buffer of pool %s to %s, which is not in that pool; use copyTo"
              .formatted(name(), target.name()));
    }
    Account to = holder.account();
    to.requireOpen();
    Account obstacle;
    synchronized (allocation) {
      obstacle = ChildAccount.transfer(allocation.account(), to, allocation.size());
      if (obstacle == null) {
        allocation.reassign(to);
      }
    }
    if (obstacle != null) {
      throw keeper().overLimit(to, obstacle, allocation.size());
    }
  }

  @Override
  protected void doChores() {
    keeper().doChores();
  }

  /** After the manager has closed nobody would come back for the block, so its releaser waits. */
  private void quarantine(Extent extent, Marks marks) {
    Quarantine quarantine = extent.heap().quarantine();
    quarantine.add(extent, marks);
    if (heaps.isShutDown()) {
      quarantine.awaitAll();
    }
  }
}
