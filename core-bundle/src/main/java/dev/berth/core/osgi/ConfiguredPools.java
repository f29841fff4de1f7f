package dev.berth.core.osgi;

import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.Admin;
import dev.berth.admin.PluginInfo;
import dev.berth.core.report.Log;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the pools in step with their configurations. Calls for one configuration come one at a
 * time; the monitor guards the map, and covers no call to the framework.
 */
final class ConfiguredPools {
  private static final PoolSpec DEFAULT = PoolSpec.named("default");

  private final Admin admin;
  private final PoolServices services;
  private final Pool defaultPool;
  private final Map<String, Entry> byPid = new HashMap<>();

  /** Defines the pool that is always there. */
  ConfiguredPools(Admin admin, PoolServices services) {
    this.admin = admin;
    this.services = services;
    this.defaultPool = admin.define(DEFAULT);
    services.add(defaultPool);
  }

  /** Applies new or changed settings, or logs why it does not. */
  void update(String pid, Map<String, ?> properties) {
    try {
      define(pid, PoolSettings.parse(pid, properties, declaredNames()));
    } catch (IllegalArgumentException e) {
      refuse(pid, e.getMessage());
    }
    publishUsable();
  }

  /** Closes the pool of a deleted configuration; the default pool goes back to its defaults. */
  void delete(String pid) {
    Entry entry;
    synchronized (this) {
      entry = byPid.remove(pid);
    }
    if (entry == null) {
      return;
    }
    if (entry.pool.name().equals(DEFAULT.name())) {
      try {
        services.add(admin.define(DEFAULT));
      } catch (IllegalArgumentException e) {
        Log.warn("The pool default keeps the settings of " + pid + ". " + e.getMessage());
      }
      publishUsable();
    } else {
      services.remove(entry.pool.name());
      entry.pool.close();
    }
  }

  /** Applies the edits, and publishes the pools, that were waiting for a device or a strategy. */
  void pluginArrived() {
    synchronized (this) {
      Map.copyOf(byPid).forEach(this::retry);
    }
    publishUsable();
  }

  private void retry(String pid, Entry entry) {
    if (entry.waiting != null && missingPlugin(entry.waiting, entry.pool.spec()).isEmpty()) {
      try {
        define(pid, entry.waiting);
      } catch (IllegalArgumentException e) {
        refuse(pid, e.getMessage());
      }
    }
  }

  private synchronized void define(String pid, PoolSpec spec) {
    Entry entry = byPid.get(pid);
    if (entry == null && byPid.values().stream().anyMatch(other -> other.defines(spec))) {
      throw new IllegalArgumentException("name: another configuration defines " + spec.name());
    }
    if (entry != null && !entry.defines(spec)) {
      throw new IllegalArgumentException("name: " + entry.pool.name() + " cannot be renamed");
    }
    Pool old = entry != null ? entry.pool : spec.name().equals(DEFAULT.name()) ? defaultPool : null;
    // A mistyped name must not take a pool off its device or strategy.
    Optional<String> missing = old == null ? Optional.empty() : missingPlugin(spec, old.spec());
    if (old != null && missing.isPresent()) {
      byPid.put(pid, new Entry(old, spec));
      Log.warn(pid + " waits, and the old settings stay. " + missing.get());
      return;
    }
    Pool pool = admin.define(spec);
    byPid.put(pid, new Entry(pool, null));
    services.add(pool);
  }

  private void publishUsable() {
    services.publish(spec -> missingPlugin(spec, null).isEmpty());
  }

  /** Says what is not there of the plugins that {@code spec} names and {@code old} does not. */
  private Optional<String> missingPlugin(PoolSpec spec, @Nullable PoolSpec old) {
    List<String> strategies = names(PluginInfo.Kind.STRATEGY);
    if ((old == null || !old.strategy().equals(spec.strategy()))
        && !strategies.contains(spec.strategy())) {
      return Optional.of("strategy: '" + spec.strategy() + "' is not among " + strategies);
    }
    List<String> devices = names(PluginInfo.Kind.DEVICE);
    if ((old == null || !old.devices().equals(spec.devices()))
        && spec.devices().stream().noneMatch(devices::contains)) {
      return Optional.of("devices: none of " + spec.devices() + " is among " + devices);
    }
    return Optional.empty();
  }

  private List<String> names(PluginInfo.Kind kind) {
    return admin.plugins().stream()
        .filter(plugin -> plugin.kind() == kind)
        .map(PluginInfo::name)
        .distinct()
        .toList();
  }

  private Set<String> declaredNames() {
    return admin.plugins().stream()
        .flatMap(
            plugin -> Stream.concat(Stream.of(plugin.name()), plugin.options().keySet().stream()))
        .collect(Collectors.toSet());
  }

  private synchronized void refuse(String pid, @Nullable String why) {
    Entry entry = byPid.computeIfPresent(pid, (_, old) -> new Entry(old.pool, null));
    String outcome = entry == null ? "" : ", and the old settings stay";
    Log.warn(pid + " is not applied" + outcome + ". " + why);
  }

  /** A configured pool, and the settings that it takes on once their plugins are there. */
  private record Entry(Pool pool, @Nullable PoolSpec waiting) {
    boolean defines(PoolSpec spec) {
      return pool.name().equals(spec.name());
    }
  }
}
