package dev.berth.trace.sim;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;

/**
 * Hands out addresses without memory, as a GPU with virtual memory in 2 MiB pages would. Reads give
 * zeros and writes are dropped. Any thread may call it.
 */
public final class SimDevice implements Device {
  /** The device's name in a pool's settings. */
  public static final String NAME = "sim:0";

  private final long capacity;

  /** Creates a device on which so many bytes can be in use at once. */
  public SimDevice(long capacity) {
    this.capacity = capacity;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "addresses without memory";
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    return new SimAllocator(capacity);
  }
}
