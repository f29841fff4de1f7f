package dev.berth.core.plugin;

import dev.berth.DeviceInfo;
import dev.berth.Registration;
import dev.berth.admin.PluginInfo;
import dev.berth.core.device.Generation;
import dev.berth.spi.Device;
import dev.berth.spi.RefCountListener;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The registered plugins, and which of them wins each name. Thread-safe; its monitor guards its
 * collections, and neither a plugin nor the observer is called under it.
 */
public final class Registry {
  private final Generation.Surroundings surroundings;
  private final Observer observer;
  private final List<Plugin> plugins = new ArrayList<>();
  private final Map<String, Seat> seats = new HashMap<>();
  private final Map<String, Integer> generationCounts = new TreeMap<>();
  private final Set<String> strategyNames = new TreeSet<>();
  private final Set<String> drained = new HashSet<>();
  private final List<Generation> generations = new ArrayList<>();

  /** Hears that the winners may have changed. */
  public interface Observer {
    /**
     * Reacts without blocking.
     *
     * @param retired generations whose registration's hold the observer must drop
     * @param mayReturn whether what has left deserves the grace period
     */
    void pluginsChanged(List<Generation> retired, boolean mayReturn);
  }

  private record Seat(Plugin plugin, Generation generation) {}

  /** Creates an empty registry. */
  public Registry(Generation.Surroundings surroundings, Observer observer) {
    this.surroundings = surroundings;
    this.observer = observer;
  }

  /** Adds a plugin until the result is closed. */
  public Registration register(Object service, int ranking, String origin) {
    // A closed registration must not keep the plugin's classes alive.
    List<Plugin> added = Plugin.allOf(service, ranking, origin);
    change(true, () -> plugins.addAll(added));
    return () ->
        change(
            true,
            () -> {
              plugins.removeAll(added);
              added.clear();
            });
  }

  /** Withdraws every plugin. */
  public void clear() {
    change(false, plugins::clear);
  }

  /** Keeps a device out of use, whichever plugin supplies it. */
  public void drain(String device) {
    requireKnownDevice(List.of(device));
    change(false, () -> drained.add(device));
  }

  /** Puts a drained or lost device back in use. */
  public void undrain(String device) {
    requireKnownDevice(List.of(device));
    change(false, () -> drained.remove(device));
    change(false, () -> dismissIfLost(device));
  }

  /** Returns the generation that holds the name; it is active, or else lost. */
  public synchronized @Nullable Generation device(String name) {
    Seat seat = seats.get(name);
    return seat == null ? null : seat.generation();
  }

  /** Returns the strategy that holds the name. */
  public synchronized @Nullable Plugin strategy(String name) {
    return winner(PluginInfo.Kind.STRATEGY, name);
  }

  /** Returns the generations that are not closed, by name and number. */
  public synchronized List<Generation> generations() {
    generations.removeIf(generation -> generation.state() == DeviceInfo.State.CLOSED);
    generations.sort(Comparator.comparing(Generation::name));
    return List.copyOf(generations);
  }

  /** Returns the listeners to counts. */
  public synchronized List<RefCountListener> listeners() {
    return plugins.stream()
        .filter(plugin -> plugin.kind() == PluginInfo.Kind.LISTENER)
        .map(plugin -> (RefCountListener) plugin.service())
        .toList();
  }

  /** Returns the devices and strategies in use. */
  public synchronized List<Plugin> winners() {
    return plugins.stream().filter(plugin -> competes(plugin) && isInUse(plugin)).toList();
  }

  /** Describes every plugin. */
  public List<PluginInfo> describe() {
    Map<Plugin, Boolean> inUse = new LinkedHashMap<>();
    synchronized (this) {
      plugins.forEach(plugin -> inUse.put(plugin, isInUse(plugin)));
    }
    return inUse.entrySet().stream().map(entry -> entry.getKey().info(entry.getValue())).toList();
  }

  /** Throws unless one of the devices is registered or once was, and so may be back soon. */
  public synchronized void requireKnownDevice(List<String> names) {
    if (names.stream().noneMatch(generationCounts::containsKey)) {
      throw unknown("device", String.join("' or '", names), seats.keySet());
    }
  }

  /** Throws unless the strategy is registered or once was. */
  public synchronized void requireKnownStrategy(String name) {
    if (!strategyNames.contains(name)) {
      throw unknown(
          "strategy", name, strategyNames.stream().filter(n -> strategy(n) != null).toList());
    }
  }

  /** Returns the error for a name that is not among the known ones. */
  public static IllegalArgumentException unknown(
      String what, String name, Collection<String> known) {
    String choices =
        known.isEmpty() ? "there is none" : "known: " + String.join(", ", new TreeSet<>(known));
    return new IllegalArgumentException("Unknown " + what + " '" + name + "'; " + choices);
  }

  private void change(boolean mayReturn, Runnable edit) {
    List<Generation> retired = new ArrayList<>();
    synchronized (this) {
      seats.values().forEach(seat -> retired.add(seat.generation()));
      edit.run();
      reseat();
      seats.values().forEach(seat -> retired.remove(seat.generation()));
    }
    observer.pluginsChanged(retired, mayReturn);
  }

  /** Draining and announcing a generation only queue an event, so they are safe under the lock. */
  private void reseat() {
    for (Seat seat : List.copyOf(seats.values())) {
      if (!isInUse(seat.plugin())) {
        seats.remove(seat.plugin().name());
        seat.generation().beginDraining();
      }
    }
    for (Plugin plugin : winners()) {
      if (plugin.kind() == PluginInfo.Kind.STRATEGY) {
        strategyNames.add(plugin.name());
      } else if (!seats.containsKey(plugin.name())) {
        seats.put(plugin.name(), new Seat(plugin, newGeneration(plugin)));
      }
    }
  }

  private Generation newGeneration(Plugin plugin) {
    int number = generationCounts.merge(plugin.name(), 1, Integer::sum);
    var identity =
        new Generation.Identity(plugin.name(), number, plugin.description(), plugin.origin());
    Generation generation = new Generation(identity, (Device) plugin.service(), surroundings);
    generations.add(generation);
    surroundings.listener().stateChanged(generation, DeviceInfo.State.ACTIVE);
    return generation;
  }

  private void dismissIfLost(String name) {
    Generation seated = device(name);
    if (seated != null && seated.state() == DeviceInfo.State.LOST) {
      seats.remove(name);
    }
  }

  private static boolean competes(Plugin plugin) {
    return plugin.kind() == PluginInfo.Kind.DEVICE || plugin.kind() == PluginInfo.Kind.STRATEGY;
  }

  private boolean isInUse(Plugin plugin) {
    boolean isDrained = plugin.kind() == PluginInfo.Kind.DEVICE && drained.contains(plugin.name());
    return !competes(plugin) || (!isDrained && plugin.equals(winner(plugin.kind(), plugin.name())));
  }

  private @Nullable Plugin winner(PluginInfo.Kind kind, String name) {
    Plugin best = null;
    for (Plugin plugin : plugins) {
      boolean rival = plugin.kind() == kind && plugin.name().equals(name);
      if (rival && (best == null || plugin.ranking() > best.ranking())) {
        best = plugin;
      }
    }
    return best;
  }
}
