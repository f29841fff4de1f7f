package dev.berth.core.manager;

import dev.berth.PoolSpec;
import dev.berth.PressureListener;
import dev.berth.core.plugin.Registry;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.pool.Settings;
import dev.berth.core.recovery.Neighbours;
import dev.berth.core.recovery.Steward;
import dev.berth.core.spill.SpillStore;
import dev.berth.spi.HostBudget;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A manager's pools, closed ones included until their last buffer is gone. Thread-safe. */
final class Pools implements Neighbours {
  private final Registry registry;
  private final HostBudget hostBudget;
  private final Duration grace;
  private final List<PressureListener> pressureListeners;
  private final Runnable onChange;

  /** Oldest first. Added to under this object's monitor, which keeps open names unique. */
  private final List<ManagedPool> all = new CopyOnWriteArrayList<>();

  private volatile boolean running = true;

  Pools(
      Registry registry,
      HostBudget hostBudget,
      Duration grace,
      List<PressureListener> pressureListeners,
      Runnable onChange) {
    this.registry = registry;
    this.hostBudget = hostBudget;
    this.grace = grace;
    this.pressureListeners = pressureListeners;
    this.onChange = onChange;
  }

  /** Creates a pool whose device and strategy are known. */
  ManagedPool create(PoolSpec spec) {
    requireRunning();
    registry.requireKnownDevice(spec.devices());
    registry.requireKnownStrategy(spec.strategy());
    return add(settingsOf(spec));
  }

  /** Creates a pool that may have to wait for its plugins, or changes the open one. */
  ManagedPool define(PoolSpec spec) {
    Settings settings = settingsOf(spec);
    Optional<ManagedPool> existing = find(spec.name());
    if (settings.confined()
        != existing.map(pool -> pool.core().settings().confined()).orElse(false)) {
      throw new IllegalArgumentException(
          "Option confined: only createPool can set it, for the thread that calls it");
    }
    if (existing.isEmpty()) {
      return add(settings);
    }
    // A slip of the keyboard must not take a working pool's plugins away.
    PoolSpec old = existing.get().core().settings().spec();
    if (!spec.devices().equals(old.devices())) {
      registry.requireKnownDevice(spec.devices());
    }
    if (!spec.strategy().equals(old.strategy())) {
      registry.requireKnownStrategy(spec.strategy());
    }
    existing.get().update(_ -> settings);
    return existing.get();
  }

  ManagedPool named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                Registry.unknown(
                    "pool", name, open().stream().map(pool -> pool.core().name()).toList()));
  }

  List<ManagedPool> open() {
    return all.stream().filter(pool -> pool.core().ledger().isOpen()).toList();
  }

  List<ManagedPool> all() {
    all.removeAll(all.stream().filter(pool -> pool.core().isFinished()).toList());
    return List.copyOf(all);
  }

  /** Lets every pool react to a change of plugins. Never blocks. */
  void reconsider(boolean mayReturn) {
    all.forEach(pool -> pool.reconsider(mayReturn));
  }

  void requireRunning() {
    if (!running) {
      throw new IllegalStateException("The memory manager is closed");
    }
  }

  void shutDown() {
    synchronized (this) {
      running = false;
    }
    all.forEach(ManagedPool::shutDown);
  }

  @Override
  public List<PoolCore> pools() {
    return all.stream().map(ManagedPool::core).toList();
  }

  @Override
  public List<PressureListener> pressureListeners() {
    return List.copyOf(pressureListeners);
  }

  private Settings settingsOf(PoolSpec spec) {
    return Settings.of(spec, registry.strategy(spec.strategy()));
  }

  private Optional<ManagedPool> find(String name) {
    return open().stream().filter(pool -> pool.core().name().equals(name)).findFirst();
  }

  private ManagedPool add(Settings settings) {
    PoolCore core = new PoolCore(settings, registry, grace);
    Steward steward = new Steward(core, this, new SpillStore(core, hostBudget));
    core.setKeeper(steward);
    ManagedPool pool = new ManagedPool(core, steward, registry, this::changed);
    synchronized (this) {
      requireRunning();
      if (find(core.name()).isPresent()) {
        throw new IllegalArgumentException("There is a pool named '" + core.name() + "' already");
      }
      all.add(pool);
    }
    pool.reconsider(true);
    changed();
    return pool;
  }

  private void changed() {
    all();
    onChange.run();
  }
}
