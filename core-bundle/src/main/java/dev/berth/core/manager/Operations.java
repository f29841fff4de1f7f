package dev.berth.core.manager;

import dev.berth.AllocatorStats;
import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.MoveReport;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Registration;
import dev.berth.admin.Admin;
import dev.berth.admin.Leak;
import dev.berth.admin.ManagerSpec;
import dev.berth.admin.PluginInfo;
import dev.berth.core.account.Account;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.device.Generation;
import dev.berth.core.inspect.Snapshot;
import dev.berth.core.plugin.Registry;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.pool.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** The operator's calls on one manager. */
final class Operations implements Admin {
  private static final int NAMES_LISTED = 20;

  private final Manager manager;
  private final Registry registry;
  private final Pools pools;

  Operations(Manager manager, Registry registry, Pools pools) {
    this.manager = manager;
    this.registry = registry;
    this.pools = pools;
  }

  @Override
  public List<PluginInfo> plugins() {
    return registry.describe();
  }

  @Override
  public Registration register(Object plugin, int ranking, String origin) {
    pools.requireRunning();
    return registry.register(plugin, ranking, origin);
  }

  @Override
  public List<BufferInfo> buffers() {
    return pools.pools().stream()
        .filter(PoolCore::isAccessible)
        .<BufferInfo>flatMap(pool -> Snapshot.buffersOf(pool, pool.ledger()).stream())
        .toList();
  }

  @Override
  public Optional<Buffer> buffer(String pool, long id) {
    List<PoolCore> named =
        pools.pools().reversed().stream().filter(core -> core.name().equals(pool)).toList();
    for (PoolCore core : named.isEmpty() ? List.of(pools.named(pool).core()) : named) {
      core.enter();
      for (Allocation allocation : core.roster().all()) {
        Buffer buffer = allocation.id() == id ? allocation.handleTo(id) : null;
        if (buffer != null) {
          return Optional.of(buffer);
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public List<AllocatorStats> allocators() {
    return accounts().stream().map(Account::stats).toList();
  }

  @Override
  public Pool define(PoolSpec spec) {
    return pools.define(spec).handle();
  }

  @Override
  public void closePool(String pool) {
    pools.named(pool).handle().close();
  }

  @Override
  public void reclaim(String allocator) {
    forEachAccount(allocator, ManagedPool::reclaim);
  }

  @Override
  public void setLimit(String allocator, long bytes) {
    forEachAccount(allocator, (pool, account) -> pool.impose(account, bytes));
  }

  @Override
  public void setMaxReserved(String pool, long bytes) {
    pools.named(pool).update(settings -> settings.withSpec(settings.spec().maxReserved(bytes)));
  }

  @Override
  public void drain(String device) {
    registry.drain(device);
  }

  @Override
  public void undrain(String device) {
    registry.undrain(device);
  }

  @Override
  public boolean awaitDrained(String device, Duration timeout) throws InterruptedException {
    registry.requireKnownDevice(List.of(device));
    long began = System.nanoTime();
    for (Generation generation : registry.generations()) {
      long left = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - began);
      if (generation.name().equals(device)
          && generation.state() == DeviceInfo.State.DRAINING
          && !generation.awaitClosed(left)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public MoveReport spill(String pool, long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("Cannot spill " + bytes + " bytes; it must be 0 or more");
    }
    ManagedPool managed = pools.named(pool);
    managed.core().enter();
    return managed.steward().spill(bytes);
  }

  @Override
  public void sampleLeaks(String pool, int oneIn) {
    pools
        .named(pool)
        .update(
            settings ->
                Settings.of(
                    settings.spec().option("leak-sampling", Integer.toString(oneIn)), null));
  }

  @Override
  public List<Leak> leaks() {
    return pools.all().stream().flatMap(pool -> pool.leakHunter().leaks().stream()).toList();
  }

  @Override
  public MemoryManager isolate(ManagerSpec spec) {
    return manager.isolate(spec);
  }

  private List<Account> accounts() {
    return pools.all().stream().flatMap(pool -> pool.core().ledger().tree().stream()).toList();
  }

  /** Siblings may share a name, and a closed account stays for as long as it holds buffers. */
  private void forEachAccount(String path, BiConsumer<ManagedPool, Account> action) {
    boolean found = false;
    for (ManagedPool pool : pools.all()) {
      for (Account account : pool.core().ledger().tree()) {
        if (account.path().equals(path)) {
          action.accept(pool, account);
          found = true;
        }
      }
    }
    if (!found) {
      List<String> known = accounts().stream().limit(NAMES_LISTED).map(Account::path).toList();
      throw Registry.unknown("allocator", path, known);
    }
  }
}
