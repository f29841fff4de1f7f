package dev.berth.cpu.osgi;

import dev.berth.cpu.CpuDevice;
import dev.berth.spi.Device;
import org.osgi.service.component.annotations.Component;

/** The CPU device as a service. */
@Component(service = Device.class)
public final class CpuComponent extends CpuDevice {
  /** Called by Declarative Services. */
  public CpuComponent() {}
}
