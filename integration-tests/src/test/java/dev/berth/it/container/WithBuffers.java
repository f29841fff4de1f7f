package dev.berth.it.container;

import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.admin.Admin;
import org.junit.After;
import org.junit.Before;

/** The base of tests that use Berth's API. Each finds the bundles started and leaves them so. */
public abstract class WithBuffers extends InContainer {
  final Logbook log = new Logbook();

  @Before
  public void listen() {
    log.open();
  }

  @After
  public void restoreTheBundles() throws Exception {
    log.close();
    for (String name : new String[] {CORE, CPU, POOLS, CONSOLE}) {
      bundle(name).start();
    }
  }

  static String named(String pool) {
    return "(dev.berth.pool.name=" + pool + ")";
  }

  MemoryManager manager() throws Exception {
    return service(MemoryManager.class);
  }

  Admin admin() throws Exception {
    return service(Admin.class);
  }

  Pool pool(String name) throws Exception {
    return service(Pool.class, named(name));
  }

  void awaitNothingDraining() throws Exception {
    MemoryManager manager = manager();
    await(
        "every old generation closing",
        () -> manager.devices().stream().noneMatch(d -> d.state() == DeviceInfo.State.DRAINING));
  }
}
