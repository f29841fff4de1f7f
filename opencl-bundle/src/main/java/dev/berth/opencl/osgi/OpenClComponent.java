package dev.berth.opencl.osgi;

import dev.berth.opencl.OpenClProvider;
import dev.berth.spi.DeviceProvider;
import org.osgi.service.component.annotations.Component;

/** The provider as a service. */
@Component(service = DeviceProvider.class)
public final class OpenClComponent extends OpenClProvider {
  /** Called by Declarative Services. */
  public OpenClComponent() {}
}
