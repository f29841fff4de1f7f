package dev.berth.opencl;

import dev.berth.spi.Device;
import dev.berth.tck.DeviceTck;

class CoarseGrainedTest extends DeviceTck {
  @Override
  protected Device createDevice() {
    return Pocl.device("coarse");
  }
}
