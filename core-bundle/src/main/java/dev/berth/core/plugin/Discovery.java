package dev.berth.core.plugin;

import dev.berth.core.report.Log;
import java.util.HashSet;
import java.util.Iterator;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;

/** Registers plugins that come without OSGi: given ones, and those of {@link ServiceLoader}. */
public final class Discovery {
  /** A broken class path can make the loader fail without ever advancing. */
  private static final int MOST_FAILURES = 32;

  private Discovery() {}

  /** Registers a plugin under its own ranking, with its module or class as the origin. */
  public static void register(Registry registry, Object plugin) {
    Module module = plugin.getClass().getModule();
    String origin = module.isNamed() ? module.getName() : plugin.getClass().getName();
    registry.register(plugin, Plugin.ownRanking(plugin), origin);
  }

  /** Registers what the core's class loader and the thread's can see. A broken one is logged. */
  public static void registerAll(Registry registry) {
    Set<Class<?>> seen = new HashSet<>();
    for (Class<?> role : Plugin.ROLES) {
      registerAll(registry, ServiceLoader.load(role, Discovery.class.getClassLoader()), seen);
      registerAll(registry, ServiceLoader.load(role), seen);
    }
  }

  private static <T> void registerAll(
      Registry registry, ServiceLoader<T> loader, Set<Class<?>> seen) {
    Iterator<ServiceLoader.Provider<T>> providers = loader.stream().iterator();
    for (int failures = 0; failures < MOST_FAILURES; ) {
      try {
        if (!providers.hasNext()) {
          return;
        }
        ServiceLoader.Provider<T> provider = providers.next();
        if (seen.add(provider.type())) {
          register(registry, provider.get());
        }
      } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
        failures++;
        Log.warn("A plugin is skipped: " + e + (e.getCause() == null ? "" : ": " + e.getCause()));
      }
    }
  }
}
