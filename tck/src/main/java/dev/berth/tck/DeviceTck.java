package dev.berth.tck;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.berth.spi.Device;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The rules that every {@link Device} must keep. Each capability is checked if the device has it.
 *
 * {@snippet :
 * class NpuDeviceTest extends DeviceTck {
 *   protected Device createDevice() {
 *     return new NpuDevice();
 *   }
 * }
 * }
 *
 * <p>The device needs 128 MiB free. One check asks for more than its whole capacity.
 */
public abstract class DeviceTck {
  static final List<DeviceCheck> CHECKS =
      Stream.of(
              RegionChecks.ALL,
              ByteChecks.ALL,
              HostAccessChecks.ALL,
              VirtualMemoryChecks.ALL,
              StreamChecks.ALL,
              ManagedChecks.ALL)
          .flatMap(List::stream)
          .toList();

  /** For subclasses, which need a constructor without parameters too. */
  protected DeviceTck() {}

  /**
   * Returns the device under test. It is also called on a copy of the suite in a class loader of
   * its own, so it cannot rely on what JUnit injects or on a {@code BeforeAll} method.
   */
  protected abstract Device createDevice();

  @TestFactory
  final Stream<DynamicTest> keepsTheRules() {
    return checksOf(createDevice(), "");
  }

  @TestFactory
  final Stream<DynamicTest> keepsThemAfterItsBundleIsRefreshed() {
    return checksOf(Refresh.survivor(this, DeviceTck::createDevice), "after a refresh, ");
  }

  private static Stream<DynamicTest> checksOf(Device device, String when) {
    List<DeviceCheck> checks;
    try (DeviceRig rig = new DeviceRig(device)) {
      checks = CHECKS.stream().filter(check -> check.appliesTo().test(rig.memory)).toList();
    }
    return checks.stream()
        .map(check -> dynamicTest(when + check.rule(), () -> check.run(device, when)));
  }
}
