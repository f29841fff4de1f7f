package dev.berth.core.inspect;

import dev.berth.core.device.Generation;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.report.Log;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Keeps a management bean registered for each open pool and present device. Thread-safe. */
public final class Beans {
  /** By pool or generation. Guarded by this. */
  private final Map<Object, ObjectName> registered = new HashMap<>();

  private boolean closed;

  /** Creates one with nothing registered. */
  public Beans() {}

  /** Registers and unregisters beans until they match what the suppliers return. */
  public synchronized void sync(
      Supplier<List<PoolCore>> pools, Supplier<List<Generation>> devices) {
    List<PoolCore> nowPools = closed ? List.of() : pools.get();
    List<Generation> nowDevices = closed ? List.of() : devices.get();
    Set<Object> present = new HashSet<>(nowPools);
    present.addAll(nowDevices);
    for (Object subject : List.copyOf(registered.keySet())) {
      if (!present.contains(subject)) {
        unregister(subject);
      }
    }
    nowPools.forEach(pool -> register(pool, "Pool", pool.name(), new PoolBean(pool)));
    nowDevices.forEach(device -> register(device, "Device", device.name(), new DeviceBean(device)));
  }

  /** Unregisters every bean, for good. */
  public synchronized void close() {
    closed = true;
    sync(List::of, List::of);
  }

  /** Several managers, or generations, can have something of one name; later ones get a number. */
  private void register(Object subject, String type, String name, Object bean) {
    String base = "dev.berth:type=" + type + ",name=" + ObjectName.quote(name);
    for (int instance = 1; !registered.containsKey(subject); instance++) {
      try {
        ObjectName objectName =
            new ObjectName(instance == 1 ? base : base + ",instance=" + instance);
        server().registerMBean(bean, objectName);
        registered.put(subject, objectName);
      } catch (InstanceAlreadyExistsException taken) {
        Log.debug(base + " is taken; trying instance " + (instance + 1));
      } catch (JMException e) {
        Log.warn("Cannot register " + base + ": " + e);
        return;
      }
    }
  }

  private void unregister(Object subject) {
    ObjectName name = registered.remove(subject);
    try {
      server().unregisterMBean(name);
    } catch (JMException e) {
      Log.warn("Cannot unregister " + name + ": " + e);
    }
  }

  private static MBeanServer server() {
    return ManagementFactory.getPlatformMBeanServer();
  }
}
