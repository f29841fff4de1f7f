/** NVIDIA GPUs, and page-locked host memory, through the CUDA driver. */
module dev.berth.cuda {
  requires static org.jspecify;
  requires static org.osgi.service.component.annotations;
  requires dev.berth.api;
  requires dev.berth.jcuda;

  provides dev.berth.spi.DeviceProvider with
      dev.berth.cuda.CudaProvider;
}
