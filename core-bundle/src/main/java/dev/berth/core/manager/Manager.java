package dev.berth.core.manager;

import static java.util.Objects.requireNonNull;

import dev.berth.DeviceInfo;
import dev.berth.DeviceListener;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.PressureListener;
import dev.berth.Registration;
import dev.berth.Stream;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.core.device.Generation;
import dev.berth.core.device.HostAllowance;
import dev.berth.core.device.Watchdog;
import dev.berth.core.inspect.Beans;
import dev.berth.core.lock.Daemons;
import dev.berth.core.plugin.Discovery;
import dev.berth.core.plugin.Plugin;
import dev.berth.core.plugin.Registry;
import dev.berth.core.report.Log;
import dev.berth.core.stream.OpenStreams;
import dev.berth.spi.HostBudget;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The memory manager. Plugins reach it through {@link Admin#register}, wherever they come from. */
public final class Manager implements MemoryManager {
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(1);

  private final HostBudget hostBudget;
  private final Registry registry;
  private final Pools pools;
  private final OpenStreams streams;
  private final Housekeeper housekeeper;
  private final Beans beans = new Beans();
  private final Admin admin;
  private final List<DeviceListener> deviceListeners = new CopyOnWriteArrayList<>();
  private final List<PressureListener> pressureListeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Opens a manager, which the caller closes. */
  public Manager(ManagerSpec spec) {
    this(spec, new HostAllowance(spec.hostBudget().orElseGet(HostAllowance::defaultBytes)), true);
  }

  private Manager(ManagerSpec spec, HostBudget hostBudget, boolean monitored) {
    Watchdog watchdog = new Watchdog(spec.hangTimeout());
    this.hostBudget = hostBudget;
    this.registry =
        new Registry(
            new Generation.Surroundings(hostBudget, watchdog, this::deviceChanged),
            this::pluginsChanged);
    this.pools =
        new Pools(registry, hostBudget, spec.gracePeriod(), pressureListeners, this::syncBeans);
    this.streams = new OpenStreams(registry);
    this.housekeeper = new Housekeeper(pools, watchdog, spec.hangTimeout());
    this.admin = new Operations(this, registry, pools);
    if (!monitored) {
      beans.close();
    }
    try {
      spec.plugins().forEach(plugin -> Discovery.register(registry, plugin));
      if (spec.discovers()) {
        Discovery.registerAll(registry);
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Returns the operator's view. */
  public Admin admin() {
    return admin;
  }

  /** Returns a view for one consumer, whose buffers count against accounts of that name. */
  public Tenant tenant(String name) {
    return new Tenant(this, pools, name);
  }

  @Override
  public List<DeviceInfo> devices() {
    return List.copyOf(registry.generations());
  }

  @Override
  public Pool createPool(PoolSpec spec) {
    return pools.create(spec).handle();
  }

  @Override
  public Pool pool(String name) {
    return pools.named(name).handle();
  }

  @Override
  public List<Pool> pools() {
    return pools.open().stream().<Pool>map(ManagedPool::handle).toList();
  }

  @Override
  public Stream createStream(String device) {
    pools.requireRunning();
    return streams.open(device, OptionalLong.empty());
  }

  @Override
  public Stream wrapStream(String device, long nativeHandle) {
    pools.requireRunning();
    return streams.open(device, OptionalLong.of(nativeHandle));
  }

  @Override
  public Registration addDeviceListener(DeviceListener listener) {
    return add(deviceListeners, listener);
  }

  @Override
  public Registration addPressureListener(PressureListener listener) {
    return add(pressureListeners, listener);
  }

  @Override
  public <T> Optional<T> capability(Class<T> type) {
    return type == Admin.class ? Optional.of(type.cast(admin)) : Optional.empty();
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    beans.close();
    pools.shutDown();
    registry.clear();
    try {
      housekeeper.stop(STOP_PATIENCE);
      for (ManagedPool pool : pools.all()) {
        pool.steward().stop(STOP_PATIENCE);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Opens a manager with the spec's plugins, and behind them those in use here. */
  MemoryManager isolate(ManagerSpec spec) {
    HostBudget budget =
        spec.hostBudget().isPresent()
            ? new HostAllowance(spec.hostBudget().getAsLong())
            : hostBudget;
    Manager isolated = new Manager(spec, budget, false);
    for (Plugin plugin : registry.winners()) {
      isolated.registry.register(plugin.service(), Integer.MIN_VALUE, plugin.origin());
    }
    return isolated;
  }

  /** Often runs as a bundle stops, so whatever calls a plugin is left to another thread. */
  private void pluginsChanged(List<Generation> retired, boolean mayReturn) {
    pools.reconsider(mayReturn);
    Runnable aftermath =
        () -> {
          retired.forEach(Generation::drop);
          streams.followSwaps();
        };
    if (closed.get() || (streams.isEmpty() && retired.stream().noneMatch(Generation::isOpen))) {
      aftermath.run();
    } else {
      Daemons.create("swap", aftermath).start();
    }
  }

  private void deviceChanged(DeviceInfo device, DeviceInfo.State state) {
    if (state == DeviceInfo.State.LOST) {
      pools.reconsider(false);
    }
    List<DeviceListener> listeners = List.copyOf(deviceListeners);
    housekeeper.later(
        () -> {
          listeners.forEach(
              listener -> Log.shield(listener, () -> listener.stateChanged(device, state)));
          syncBeans();
        });
  }

  private void syncBeans() {
    beans.sync(() -> pools.open().stream().map(ManagedPool::core).toList(), this::latestDevices);
  }

  private List<Generation> latestDevices() {
    Map<String, Generation> latest = new HashMap<>();
    registry.generations().forEach(generation -> latest.put(generation.name(), generation));
    return List.copyOf(latest.values());
  }

  private static <T> Registration add(List<T> listeners, T listener) {
    listeners.add(requireNonNull(listener, "listener"));
    AtomicReference<@Nullable T> added = new AtomicReference<>(listener);
    return () -> listeners.remove(added.getAndSet(null));
  }
}
