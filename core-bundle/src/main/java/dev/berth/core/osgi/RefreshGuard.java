package dev.berth.core.osgi;

import dev.berth.admin.Admin;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.namespace.PackageNamespace;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Runs the {@link Preloader} on a bundle whose code will be called after it has stopped.
 *
 * <p>A framework always stops a bundle before it refreshes it, and tells of the departing services
 * on the stopping thread. So the work can wait until then, and a start pays nothing. Thread-safe.
 */
final class RefreshGuard {
  private final Bundle core;
  private final Bundle framework;
  private final Admin admin;
  private final Set<ClassLoader> done =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  RefreshGuard(BundleContext context, Admin admin) {
    this.core = context.getBundle();
    this.framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID);
    this.admin = admin;
  }

  void protect(@Nullable Bundle bundle) {
    if (bundle != null) {
      protect(bundle.adapt(BundleWiring.class));
    }
  }

  /** Protects the core, and the API that it is wired to, which may be refreshed along with it. */
  void protectCore() {
    BundleWiring wiring = core.adapt(BundleWiring.class);
    protect(wiring);
    for (BundleWire wire : wiring.getRequiredWires(PackageNamespace.PACKAGE_NAMESPACE)) {
      protect(wire.getProviderWiring());
    }
  }

  private void protect(@Nullable BundleWiring wiring) {
    if (wiring == null || wiring.getBundle().getBundleId() == Constants.SYSTEM_BUNDLE_ID) {
      return;
    }
    ClassLoader loader = wiring.getClassLoader();
    if (loader == null || done.contains(loader) || nothingOutlivesTheFramework()) {
      return;
    }
    Collection<String> classFiles =
        wiring.listResources(
            "/", "*.class", BundleWiring.LISTRESOURCES_LOCAL | BundleWiring.LISTRESOURCES_RECURSE);
    Preloader.load(loader, classFiles == null ? List.of() : classFiles);
    done.add(loader);
  }

  private boolean nothingOutlivesTheFramework() {
    return framework.getState() == Bundle.STOPPING && admin.buffers().isEmpty();
  }
}
