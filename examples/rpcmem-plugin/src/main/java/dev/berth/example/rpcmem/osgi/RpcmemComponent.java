package dev.berth.example.rpcmem.osgi;

import dev.berth.example.rpcmem.RpcmemProvider;
import dev.berth.spi.DeviceProvider;
import org.osgi.service.component.annotations.Component;

/** The backend as a service. */
@Component(service = DeviceProvider.class)
public final class RpcmemComponent extends RpcmemProvider {
  /** Called by Declarative Services. */
  public RpcmemComponent() {}
}
