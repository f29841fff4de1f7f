package dev.berth.launcher.osgi;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.cm.ManagedService;

/**
 * Waits until the configuration files have taken effect. Config Admin delivers updates on one
 * thread and events on another, each in order, so it is enough to see one of our own pass each.
 */
final class ConfigurationBarrier {
  private static final String PID = "dev.berth.launcher.barrier";

  private ConfigurationBarrier() {}

  /** Returns whether everything was delivered in time. */
  static boolean await(BundleContext context) throws IOException, InterruptedException {
    ServiceReference<ConfigurationAdmin> admin =
        context.getServiceReference(ConfigurationAdmin.class);
    if (admin == null) {
      return true;
    }
    CountDownLatch updated = new CountDownLatch(1);
    CountDownLatch announced = new CountDownLatch(1);
    ManagedService target = _ -> updated.countDown();
    ConfigurationListener listener =
        event -> {
          if (PID.equals(event.getPid())) {
            announced.countDown();
          }
        };
    var properties = FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_PID, PID));
    var targetService = context.registerService(ManagedService.class, target, properties);
    var listenerService = context.registerService(ConfigurationListener.class, listener, null);
    Configuration marker = context.getService(admin).getConfiguration(PID);
    try {
      marker.update(properties);
      return updated.await(30, TimeUnit.SECONDS) && announced.await(30, TimeUnit.SECONDS);
    } finally {
      targetService.unregister();
      listenerService.unregister();
      marker.delete();
    }
  }
}
