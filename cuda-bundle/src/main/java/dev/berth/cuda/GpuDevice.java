package dev.berth.cuda;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;

/** One GPU. */
record GpuDevice(Context gpu, DirectCalls direct, PageLocked pageLocked) implements Device {
  @Override
  public String name() {
    return gpu.hardware().name();
  }

  @Override
  public String description() {
    return gpu.hardware().model();
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    GpuPages pages = gpu.hardware().hasVirtualMemory() ? new GpuPages(gpu, direct) : null;
    GpuStreams streams = new GpuStreams(gpu);
    return new GpuAllocator(
        gpu, pages, streams, new Transfers(gpu, streams, pageLocked, context.hostBudget()));
  }
}
