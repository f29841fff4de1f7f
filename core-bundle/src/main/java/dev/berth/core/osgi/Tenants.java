package dev.berth.core.osgi;

import dev.berth.MemoryManager;
import dev.berth.core.manager.Manager;
import dev.berth.core.manager.Tenant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.SynchronousBundleListener;

/**
 * Gives each consumer bundle one view of the manager, which all its services share. The view ends
 * when the bundle stops, not when it lets go of a service: its components may come and go while it
 * keeps their buffers. Thread-safe.
 */
final class Tenants {
  private final BundleContext context;
  private final Manager manager;
  private final SynchronousBundleListener listener = this::bundleChanged;

  /** By bundle id; guarded by this. */
  private final Map<Long, Consumer> consumers = new HashMap<>();

  Tenants(BundleContext context, Manager manager) {
    this.context = context;
    this.manager = manager;
    context.addBundleListener(listener);
  }

  static String nameOf(Bundle bundle) {
    return Objects.requireNonNullElse(bundle.getSymbolicName(), "bundle-" + bundle.getBundleId());
  }

  /** Registers a service that each bundle gets from its own view. */
  <S> ServiceRegistration<S> publish(
      Class<S> type, Function<MemoryManager, S> service, Map<String, String> properties) {
    ServiceFactory<S> factory =
        new ServiceFactory<>() {
          @Override
          public S getService(Bundle bundle, ServiceRegistration<S> registration) {
            return service.apply(viewFor(bundle.getBundleId(), nameOf(bundle)));
          }

          @Override
          public void ungetService(Bundle bundle, ServiceRegistration<S> registration, S unused) {}
        };
    return context.registerService(type, factory, FrameworkUtil.asDictionary(properties));
  }

  void close() {
    context.removeBundleListener(listener);
    List<Long> ids;
    synchronized (this) {
      ids = List.copyOf(consumers.keySet());
    }
    ids.forEach(this::stop);
  }

  private synchronized Tenant viewFor(long id, String name) {
    Consumer consumer = consumers.get(id);
    if (consumer == null) {
      // Two versions of a bundle can run side by side.
      boolean taken = consumers.values().stream().anyMatch(other -> other.account.equals(name));
      String account = taken ? name + "#" + id : name;
      consumer = new Consumer(account, manager.tenant(account));
      consumers.put(id, consumer);
    }
    return consumer.view;
  }

  private void bundleChanged(BundleEvent event) {
    if (event.getType() == BundleEvent.STOPPED) {
      stop(event.getBundle().getBundleId());
    }
  }

  private void stop(long id) {
    Consumer consumer;
    synchronized (this) {
      consumer = consumers.remove(id);
    }
    if (consumer != null) {
      consumer.view.stop();
    }
  }

  private record Consumer(String account, Tenant view) {}
}
