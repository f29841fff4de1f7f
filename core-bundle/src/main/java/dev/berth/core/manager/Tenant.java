package dev.berth.core.manager;

import dev.berth.DeviceInfo;
import dev.berth.DeviceListener;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.PressureListener;
import dev.berth.Registration;
import dev.berth.Stream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * One consumer's view of a shared manager. What it allocates counts against an account of its name
 * in each pool, and it can close only the pools that it created. Thread-safe.
 */
public final class Tenant implements MemoryManager {
  private final Manager manager;
  private final Pools pools;
  private final String name;

  // Guarded by this.
  private final Map<ManagedPool, PoolHandle> views = new HashMap<>();
  private final Set<Registration> listeners = new HashSet<>();
  private boolean stopped;

  Tenant(Manager manager, Pools pools, String name) {
    this.manager = manager;
    this.pools = pools;
    this.name = name;
  }

  /** Removes its listeners, closes its accounts and logs what they hold. Its pools stay open. */
  public void stop() {
    List<PoolHandle> closing;
    synchronized (this) {
      stopped = true;
      List.copyOf(listeners).forEach(Registration::close);
      listeners.clear();
      closing = List.copyOf(views.values());
      views.clear();
    }
    closing.forEach(view -> view.pool.close(view.account()));
  }

  @Override
  public List<DeviceInfo> devices() {
    return manager.devices();
  }

  @Override
  public Pool createPool(PoolSpec spec) {
    requireRunning();
    return viewOf(pools.create(spec), true);
  }

  @Override
  public Pool pool(String pool) {
    return viewOf(pools.named(pool), false);
  }

  @Override
  public List<Pool> pools() {
    return pools.open().stream().map(pool -> viewOf(pool, false)).toList();
  }

  @Override
  public Stream createStream(String device) {
    return manager.createStream(device);
  }

  @Override
  public Stream wrapStream(String device, long nativeHandle) {
    return manager.wrapStream(device, nativeHandle);
  }

  @Override
  public Registration addDeviceListener(DeviceListener listener) {
    return track(() -> manager.addDeviceListener(listener));
  }

  @Override
  public Registration addPressureListener(PressureListener listener) {
    return track(() -> manager.addPressureListener(listener));
  }

  @Override
  public <T> Optional<T> capability(Class<T> type) {
    return manager.capability(type);
  }

  /** The manager is not the tenant's to close. */
  @Override
  public void close() {}

  private synchronized Pool viewOf(ManagedPool pool, boolean owned) {
    requireRunning();
    views.keySet().removeIf(known -> !known.core().ledger().isOpen());
    return views.computeIfAbsent(pool, _ -> new PoolHandle(pool, pool.openTenant(name), owned));
  }

  private synchronized Registration track(Supplier<Registration> adding) {
    requireRunning();
    Registration registration = adding.get();
    listeners.add(registration);
    return () -> {
      registration.close();
      synchronized (this) {
        listeners.remove(registration);
      }
    };
  }

  private synchronized void requireRunning() {
    if (stopped) {
      throw new IllegalStateException(name + " has stopped using the memory manager");
    }
  }
}
