/** The device {@code npu:0}, over the FastRPC library of Qualcomm systems. */
module dev.berth.example.rpcmem {
  requires dev.berth.api;
  requires static org.jspecify;
  requires static org.osgi.service.component.annotations;

  provides dev.berth.spi.DeviceProvider with
      dev.berth.example.rpcmem.RpcmemProvider;
}
