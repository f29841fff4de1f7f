package dev.berth;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Hears of devices that come and go. Calls arrive in order on a background thread that holds no
 * lock; they should return promptly. An exception is logged and otherwise ignored.
 */
@ConsumerType
@FunctionalInterface
public interface DeviceListener {
  /** Reports that one generation of a device entered {@code state}; it may have left it since. */
  void stateChanged(DeviceInfo device, DeviceInfo.State state);
}
