package dev.berth.core.osgi;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.namespace.PackageNamespace;
import org.osgi.framework.wiring.BundleRevisions;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Runs the {@link Preloader} on a bundle whose code will be called after it has stopped.
 * Thread-safe.
 *
 * <p>That must come before the code's first use. When the bundle stops it is too late: another
 * thread may be half-way through reading a class, and fails if the refresh closes the jar under it.
 */
final class RefreshGuard {
  private final Set<ClassLoader> done =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /**
   * Protects each revision in use, since importers keep the old one from an update to a refresh.
   */
  void protect(@Nullable Bundle bundle) {
    BundleRevisions revisions = bundle == null ? null : bundle.adapt(BundleRevisions.class);
    if (revisions != null) {
      revisions.getRevisions().forEach(revision -> protect(revision.getWiring()));
    }
  }

  /** Also protects the bundles that it is wired to, which may be refreshed along with it. */
  void protectWithImports(Bundle bundle) {
    BundleWiring wiring = bundle.adapt(BundleWiring.class);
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
    if (loader == null || done.contains(loader)) {
      return;
    }
    Collection<String> classFiles =
        wiring.listResources(
            "/", "*.class", BundleWiring.LISTRESOURCES_LOCAL | BundleWiring.LISTRESOURCES_RECURSE);
    Preloader.load(loader, classFiles == null ? List.of() : classFiles);
    done.add(loader);
  }
}
