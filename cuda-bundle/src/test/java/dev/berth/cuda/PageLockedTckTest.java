package dev.berth.cuda;

import dev.berth.spi.Device;
import dev.berth.tck.DeviceTck;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StandIn.UnlessReal.class)
class PageLockedTckTest extends DeviceTck {
  @Override
  protected Device createDevice() {
    return new Gpus().device("cuda-host:0");
  }
}
