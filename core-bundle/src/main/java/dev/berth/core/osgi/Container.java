package dev.berth.core.osgi;

import dev.berth.MemoryManager;
import dev.berth.admin.Admin;
import dev.berth.core.manager.Manager;
import java.util.List;
import java.util.Map;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/**
 * The container's one manager, which lives as long as the core bundle is active. It refers to no
 * plugin statically, so no plugin's coming or going restarts it or its consumers.
 */
@Component(service = Container.class, immediate = true)
public final class Container {
  private final Manager manager;
  private final Tenants tenants;
  private final PoolServices poolServices;
  private final ConfiguredPools pools;
  private final Whiteboard whiteboard;
  private final List<ServiceRegistration<?>> services;

  /** Opens the manager, takes in the plugins that are there, and then offers the services. */
  @Activate
  public Container(BundleContext context) {
    RefreshGuard guard = new RefreshGuard();
    guard.protectWithImports(context.getBundle());
    manager = new Manager(FrameworkSettings.read(context::getProperty));
    Admin admin = manager.admin();
    tenants = new Tenants(context, manager);
    poolServices = new PoolServices(tenants);
    pools = new ConfiguredPools(admin, poolServices);
    whiteboard = new Whiteboard(context, admin, guard, pools::pluginArrived);
    whiteboard.open();
    services =
        List.of(
            context.registerService(Admin.class, admin, null),
            tenants.publish(MemoryManager.class, tenant -> tenant, Map.of()));
  }

  ConfiguredPools pools() {
    return pools;
  }

  @Deactivate
  void close() {
    services.reversed().forEach(ServiceRegistration::unregister);
    poolServices.close();
    tenants.close();
    // First the manager, so that it moves nothing off the plugins as they are withdrawn.
    manager.close();
    whiteboard.close();
  }
}
