package dev.berth.opencl;

import dev.berth.lwjgl.OpenClLibrary;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceProvider;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** The real OpenCL devices that the tests run on. */
final class Pocl {
  private Pocl() {}

  /** Returns PoCL's devices, or ends the test. */
  static List<Device> devices(String grain) {
    return devicesOf(
        new OpenClProvider(OpenClLibrary.name(), grain), "true".equals(System.getenv("CI")));
  }

  static Device device(String grain) {
    return devices(grain).getFirst();
  }

  static List<Device> devicesOf(DeviceProvider provider, boolean required) {
    List<Device> devices =
        provider.devices().stream()
            .filter(device -> device.description().contains("Portable Computing Language"))
            .toList();
    if (devices.isEmpty()) {
      String reason = "This test needs PoCL. " + provider.diagnosis();
      if (required) {
        throw new AssertionError(reason);
      }
      Assumptions.abort(reason);
    }
    return devices;
  }
}
