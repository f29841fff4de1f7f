/** The memory manager. Applications and plugins use it through {@code dev.berth.api}. */
module dev.berth.core {
  requires dev.berth.api;
  requires java.management;
  requires jdk.jfr;
  requires static org.jspecify;
  requires static org.osgi.service.component.annotations;
  requires static org.osgi.service.metatype.annotations;
  requires static osgi.annotation;
  requires static osgi.core;

  uses dev.berth.spi.Device;
  uses dev.berth.spi.DeviceProvider;
  uses dev.berth.spi.PoolStrategy;
  uses dev.berth.spi.RefCountListener;

  provides dev.berth.MemoryManager.Provider with
      dev.berth.core.manager.Managers;
  provides dev.berth.admin.ManagerSpec.Provider with
      dev.berth.core.manager.Managers;
}
