package dev.berth.trace.sim;

import dev.berth.spi.Device;
import dev.berth.tck.DeviceTck;

class SimDeviceTest extends DeviceTck {
  @Override
  protected Device createDevice() {
    return new SimDevice(80L << 30);
  }
}
