package dev.berth.core.plugin;

import dev.berth.BerthException;
import dev.berth.admin.PluginInfo;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceProvider;
import dev.berth.spi.Option;
import dev.berth.spi.PoolStrategy;
import dev.berth.spi.RefCountListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One registered plugin, with what it said about itself when it came. Compared by identity: the
 * same object registered twice is two plugins.
 */
public final class Plugin {
  /** The interfaces that make an object a plugin. */
  public static final List<Class<?>> ROLES =
      List.of(Device.class, DeviceProvider.class, PoolStrategy.class, RefCountListener.class);

  private static final Pattern DEVICE_NAME = Pattern.compile("[^\\s:,]+:\\d+");

  private final PluginInfo.Kind kind;
  private final Object service;
  private final String name;
  private final String description;
  private final List<Option<?>> options;
  private final int ranking;
  private final String origin;

  private Plugin(PluginInfo.Kind kind, Object service, int ranking, String origin) {
    this.kind = kind;
    this.service = service;
    this.ranking = ranking;
    this.origin = origin;
    this.name =
        switch (kind) {
          case DEVICE -> ((Device) service).name();
          case PROVIDER -> ((DeviceProvider) service).kind();
          case STRATEGY -> ((PoolStrategy) service).name();
          case LISTENER -> service.getClass().getName();
        };
    this.description =
        switch (kind) {
          case DEVICE -> ((Device) service).description();
          case STRATEGY -> ((PoolStrategy) service).description();
          case PROVIDER, LISTENER -> "";
        };
    this.options =
        kind == PluginInfo.Kind.STRATEGY
            ? List.copyOf(((PoolStrategy) service).options())
            : List.of();
    if (name.isBlank()
        || (kind == PluginInfo.Kind.DEVICE && !DEVICE_NAME.matcher(name).matches())) {
      throw new IllegalArgumentException(
          "'" + name + "' is not a name; a device's is kind:index, such as npu:0");
    }
  }

  /** Returns the ranking that a service gives itself. */
  public static int ownRanking(Object service) {
    return switch (service) {
      case Device device -> device.ranking();
      case PoolStrategy strategy -> strategy.ranking();
      default -> 0;
    };
  }

  /** Returns a plugin for each role of the service, and for each device that it provides. */
  static List<Plugin> allOf(Object service, int ranking, String origin) {
    List<Plugin> plugins = new ArrayList<>();
    try {
      if (service instanceof Device) {
        plugins.add(new Plugin(PluginInfo.Kind.DEVICE, service, ranking, origin));
      }
      if (service instanceof DeviceProvider provider) {
        plugins.add(new Plugin(PluginInfo.Kind.PROVIDER, service, ranking, origin));
        for (Device device : provider.devices()) {
          int rank = ranking != 0 ? ranking : device.ranking();
          plugins.add(new Plugin(PluginInfo.Kind.DEVICE, device, rank, origin));
        }
      }
      if (service instanceof PoolStrategy) {
        plugins.add(new Plugin(PluginInfo.Kind.STRATEGY, service, ranking, origin));
      }
      if (service instanceof RefCountListener) {
        plugins.add(new Plugin(PluginInfo.Kind.LISTENER, service, ranking, origin));
      }
    } catch (RuntimeException | LinkageError e) {
      throw new BerthException(
          "Plugin " + service.getClass().getName() + " from " + origin + " is not used: " + e, e);
    }
    if (plugins.isEmpty()) {
      throw new IllegalArgumentException(
          service.getClass().getName()
              + " is no Device, DeviceProvider, PoolStrategy or RefCountListener");
    }
    return plugins;
  }

  /** Returns the registered object. */
  public Object service() {
    return service;
  }

  /** Returns the name that it is chosen by. */
  public String name() {
    return name;
  }

  /** Returns the bundle or module that it comes from. */
  public String origin() {
    return origin;
  }

  /** Returns the options of a strategy. */
  public List<Option<?>> options() {
    return options;
  }

  PluginInfo.Kind kind() {
    return kind;
  }

  int ranking() {
    return ranking;
  }

  String description() {
    return description;
  }

  /** Describes it. This calls a provider, so no lock may be held. */
  PluginInfo info(boolean inUse) {
    Map<String, String> help = new LinkedHashMap<>();
    options.forEach(option -> help.put(option.key(), option.description()));
    String text = kind == PluginInfo.Kind.PROVIDER ? diagnosis() : description;
    return new Listing(kind, name, text, origin, ranking, inUse, Collections.unmodifiableMap(help));
  }

  @Override
  public String toString() {
    return name + " (from " + origin + ")";
  }

  private String diagnosis() {
    try {
      return ((DeviceProvider) service).diagnosis();
    } catch (RuntimeException | LinkageError e) {
      return "Its diagnosis failed: " + e;
    }
  }

  private record Listing(
      PluginInfo.Kind kind,
      String name,
      String description,
      String origin,
      int ranking,
      boolean isInUse,
      Map<String, String> options)
      implements PluginInfo {}
}
