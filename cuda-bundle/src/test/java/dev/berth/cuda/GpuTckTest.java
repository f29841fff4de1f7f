package dev.berth.cuda;

import dev.berth.spi.Device;
import dev.berth.tck.DeviceTck;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StandIn.UnlessReal.class)
class GpuTckTest extends DeviceTck {
  @Override
  protected Device createDevice() {
    return new Gpus().device("cuda:0");
  }
}
