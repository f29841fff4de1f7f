package dev.berth.cpu;

import dev.berth.spi.Device;
import dev.berth.tck.DeviceTck;

class PortableCpuDeviceTest extends DeviceTck {
  @Override
  protected Device createDevice() {
    return new CpuDevice(true);
  }
}
