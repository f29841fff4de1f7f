/** OpenCL devices with shared virtual memory. */
module dev.berth.opencl {
  requires static org.jspecify;
  requires static org.osgi.service.component.annotations;
  requires dev.berth.api;
  requires dev.berth.lwjgl;

  provides dev.berth.spi.DeviceProvider with
      dev.berth.opencl.OpenClProvider;
}
