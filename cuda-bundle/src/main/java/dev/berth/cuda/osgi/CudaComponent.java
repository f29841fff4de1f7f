package dev.berth.cuda.osgi;

import dev.berth.cuda.CudaProvider;
import dev.berth.spi.DeviceProvider;
import org.osgi.service.component.annotations.Component;

/** The provider as a service. */
@Component(service = DeviceProvider.class)
public final class CudaComponent extends CudaProvider {
  /** Called by Declarative Services. */
  public CudaComponent() {}
}
