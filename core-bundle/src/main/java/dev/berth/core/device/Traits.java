package dev.berth.core.device;

import dev.berth.DeviceInfo;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.HostAccess;
import dev.berth.spi.Simulated;

/**
 * The facts of a device that never change.
 *
 * @param totalBytes its capacity
 * @param alignment what every buffer is aligned to
 * @param largestAllocation the largest region that it gives
 * @param reach how the host gets at its memory
 * @param simulated whether its addresses have no bytes behind them
 */
public record Traits(
    long totalBytes,
    long alignment,
    long largestAllocation,
    DeviceInfo.Reach reach,
    boolean simulated) {

  /** Those of a device that closed without ever being opened. */
  static final Traits UNKNOWN = new Traits(0, 1, 0, DeviceInfo.Reach.NONE, false);

  static Traits of(DeviceAllocator allocator) {
    long alignment = allocator.alignment();
    if (alignment <= 0 || Long.bitCount(alignment) != 1) {
      throw new IllegalStateException("its alignment, " + alignment + ", is no power of two");
    }
    DeviceInfo.Reach reach =
        allocator
            .capability(HostAccess.class)
            .map(access -> access.isDirect() ? DeviceInfo.Reach.DIRECT : DeviceInfo.Reach.MAPPED)
            .orElse(DeviceInfo.Reach.NONE);
    return new Traits(
        allocator.totalBytes(),
        alignment,
        allocator.largestAllocation(),
        reach,
        allocator.capability(Simulated.class).isPresent());
  }

  /** Returns whether the device's memory is the host's. */
  public boolean isDirect() {
    return reach == DeviceInfo.Reach.DIRECT;
  }
}
