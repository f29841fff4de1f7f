package dev.berth.core.osgi;

import dev.berth.Registration;
import dev.berth.admin.Admin;
import dev.berth.core.plugin.Plugin;
import dev.berth.core.report.Log;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceProvider;
import dev.berth.spi.PoolStrategy;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.Filter;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/** Registers every plugin service with the manager, for as long as the service is there. */
final class Whiteboard extends ServiceTracker<Object, Whiteboard.Binding> {

  private final Admin admin;
  private final RefreshGuard guard;
  private final Runnable onArrival;

  Whiteboard(BundleContext context, Admin admin, RefreshGuard guard, Runnable onArrival) {
    super(context, plugins(), null);
    this.admin = admin;
    this.guard = guard;
    this.onArrival = onArrival;
  }

  @Override
  public @Nullable Binding addingService(ServiceReference<Object> reference) {
    Bundle bundle = reference.getBundle();
    Object plugin = bundle == null ? null : context.getService(reference);
    if (bundle == null || plugin == null) {
      return null;
    }
    Ranked ranked = register(plugin, bundle, reference);
    if (ranked == null) {
      context.ungetService(reference);
      return null;
    }
    onArrival.run();
    return new Binding(plugin, bundle, new AtomicReference<>(ranked));
  }

  @Override
  public void modifiedService(ServiceReference<Object> reference, Binding binding) {
    Ranked old = binding.current.get();
    if (old == null
        || !holdsMemory(binding.plugin)
        || old.ranking == ranking(binding.plugin, reference)) {
      return;
    }
    // The new rank comes before the old one goes, so that the name is never without a plugin.
    Ranked ranked = register(binding.plugin, binding.bundle, reference);
    if (ranked != null) {
      (binding.current.compareAndSet(old, ranked) ? old : ranked).registration.close();
    }
  }

  @Override
  public void removedService(ServiceReference<Object> reference, Binding binding) {
    Ranked last = binding.current.getAndSet(null);
    if (last != null) {
      last.registration.close();
    }
    context.ungetService(reference);
  }

  private @Nullable Ranked register(Object plugin, Bundle bundle, ServiceReference<?> reference) {
    String origin = Tenants.nameOf(bundle);
    try {
      if (holdsMemory(plugin)) {
        guard.protect(bundle);
        guard.protect(FrameworkUtil.getBundle(plugin.getClass()));
      }
      int ranking = ranking(plugin, reference);
      return new Ranked(ranking, admin.register(plugin, ranking, origin));
    } catch (RuntimeException | LinkageError e) {
      Log.warn(plugin.getClass().getName() + " of " + origin + " is not used: " + e);
      return null;
    }
  }

  /** A listener does not: it has no rivals, and is not called after it has left. */
  private static boolean holdsMemory(Object plugin) {
    return plugin instanceof Device
        || plugin instanceof DeviceProvider
        || plugin instanceof PoolStrategy;
  }

  private static int ranking(Object plugin, ServiceReference<?> reference) {
    return reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer ranking
        ? ranking
        : Plugin.ownRanking(plugin);
  }

  private static Filter plugins() {
    try {
      return FrameworkUtil.createFilter(
          Plugin.ROLES.stream()
              .map(type -> "(objectClass=" + type.getName() + ")")
              .collect(Collectors.joining("", "(|", ")")));
    } catch (InvalidSyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A service in use; {@code current} is null once it has left. */
  record Binding(Object plugin, Bundle bundle, AtomicReference<@Nullable Ranked> current) {}

  record Ranked(int ranking, Registration registration) {}
}
