package dev.berth.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** A piece of hardware with memory. Any thread may call any method. */
@ConsumerType
public interface Device {
  /** Returns {@code kind:index}, such as {@code npu:0}. */
  String name();

  /** Returns a line about the hardware, for listings. */
  default String description() {
    return "";
  }

  /** Returns the ranking that applies where no {@code service.ranking} does. */
  default int ranking() {
    return 0;
  }

  /**
   * Opens the device, on its first use. The caller closes the result. Several allocators of one
   * device can be open at once, as during a hot swap.
   */
  DeviceAllocator open(DeviceContext context);
}
