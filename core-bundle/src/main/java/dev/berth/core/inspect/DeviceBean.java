package dev.berth.core.inspect;

import dev.berth.DeviceInfo;
import dev.berth.admin.DeviceMXBean;

/** A device as JMX shows it. */
final class DeviceBean implements DeviceMXBean {
  private final DeviceInfo device;

  DeviceBean(DeviceInfo device) {
    this.device = device;
  }

  @Override
  public String getState() {
    return device.state().name();
  }

  @Override
  public int getGeneration() {
    return device.generation();
  }

  @Override
  public String getDescription() {
    return device.description();
  }

  @Override
  public String getOrigin() {
    return device.origin();
  }

  @Override
  public long getTotalBytes() {
    return device.totalBytes();
  }

  @Override
  public long getFreeBytes() {
    return device.freeBytes();
  }
}
