package dev.berth.tck;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Simulated;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** One rule for devices, and the code that tries to make a device break it. */
record DeviceCheck(
    String rule, Predicate<DeviceAllocator> appliesTo, ThrowingConsumer<DeviceRig> body) {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  static DeviceCheck always(String rule, ThrowingConsumer<DeviceRig> body) {
    return new DeviceCheck(rule, _ -> true, body);
  }

  /** A check for the devices that have a capability. */
  static DeviceCheck given(Class<?> capability, String rule, ThrowingConsumer<DeviceRig> body) {
    return new DeviceCheck(rule, memory -> memory.capability(capability).isPresent(), body);
  }

  /** Leaves out the devices that are {@link Simulated}. */
  DeviceCheck onRealBytes() {
    return new DeviceCheck(
        rule, appliesTo.and(memory -> memory.capability(Simulated.class).isEmpty()), body);
  }

  /** Runs the check on a newly opened allocator. */
  void run(Device device, String when) {
    try {
      assertTimeoutPreemptively(
          PATIENCE,
          () -> {
            try (DeviceRig rig = new DeviceRig(device)) {
              body.accept(rig);
            }
          });
    } catch (Throwable e) {
      throw new AssertionError(device.name() + " breaks the rule: " + when + rule + ". " + e, e);
    }
  }
}
