/** Host memory as the device {@code cpu:0}. */
module dev.berth.cpu {
  requires dev.berth.api;
  requires static org.jspecify;
  requires static org.osgi.service.component.annotations;

  provides dev.berth.spi.Device with
      dev.berth.cpu.CpuDevice;
}
