package dev.berth.stress.soak;

import static java.util.Objects.requireNonNull;

import dev.berth.spi.Device;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.jar.Manifest;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * A Felix that runs the core and the plugin bundles, whose jars it finds on the class path. The API
 * comes from the class path itself, so the soak can call the services. Used by one thread at a
 * time.
 */
final class Container implements AutoCloseable {
  static final String CPU = "dev.berth.cpu";
  static final String POOLS = "dev.berth.pools";

  private static final List<String> BUNDLES =
      List.of(
          "org.osgi.util.function",
          "org.osgi.util.promise",
          "org.osgi.service.component",
          "org.apache.felix.scr",
          "dev.berth.core",
          CPU,
          POOLS);

  private final Framework framework;
  private final List<WeakReference<ClassLoader>> retiredLoaders = new ArrayList<>();

  Container(Path storage) throws BundleException, IOException {
    framework =
        new FrameworkFactory()
            .newFramework(
                Map.of(
                    Constants.FRAMEWORK_STORAGE,
                    storage.toString(),
                    Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                    "dev.berth;dev.berth.admin;dev.berth.spi;version=1.0.0",
                    "felix.service.urlhandlers",
                    "false",
                    // Short enough that some swaps outlast it.
                    "dev.berth.grace.period",
                    "50ms",
                    "dev.berth.host.budget",
                    "48MiB"));
    framework.start();
    for (String name : BUNDLES) {
      context().installBundle(jarOf(name).toString()).start();
    }
  }

  <S> S service(Class<S> type) {
    return context()
        .getService(requireNonNull(context().getServiceReference(type), type.getName()));
  }

  ServiceRegistration<Device> register(Device device, int ranking) {
    return context()
        .registerService(
            Device.class,
            device,
            FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, ranking)));
  }

  /** Replaces a bundle by a new revision, and takes the old one's class loader out of service. */
  void updateAndRefresh(String name) {
    Bundle bundle =
        List.of(context().getBundles()).stream()
            .filter(candidate -> name.equals(candidate.getSymbolicName()))
            .findFirst()
            .orElseThrow();
    retiredLoaders.add(new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader()));
    try {
      bundle.update();
    } catch (BundleException e) {
      throw new AssertionError("Cannot update " + name, e);
    }
    Semaphore refreshed = new Semaphore(0);
    framework
        .adapt(FrameworkWiring.class)
        .refreshBundles(List.of(bundle), _ -> refreshed.release());
    refreshed.acquireUninterruptibly();
  }

  /** Returns how many class loaders of replaced bundles survive a garbage collection. */
  long survivingLoaders() {
    System.gc();
    return retiredLoaders.stream().filter(loader -> !loader.refersTo(null)).count();
  }

  @Override
  public void close() throws BundleException {
    framework.stop();
    try {
      framework.waitForStop(0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private BundleContext context() {
    return framework.getBundleContext();
  }

  private static URL jarOf(String bundle) throws IOException {
    ClassLoader classPath = Container.class.getClassLoader();
    for (URL manifest : Collections.list(classPath.getResources("META-INF/MANIFEST.MF"))) {
      if (manifest.openConnection() instanceof JarURLConnection jar) {
        try (InputStream in = jar.getInputStream()) {
          var headers = new Manifest(in).getMainAttributes();
          if (bundle.equals(headers.getValue(Constants.BUNDLE_SYMBOLICNAME))) {
            return jar.getJarFileURL();
          }
        }
      }
    }
    throw new IOException("No jar of " + bundle + " is on the class path; run mvn package first");
  }
}
