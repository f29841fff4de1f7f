package dev.berth.admin;

import dev.berth.DeviceInfo;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The latest generation of a device in the platform's MBean server, named {@code
 * dev.berth:type=Device,name="NAME"}. If that is taken by another manager's device, {@code
 * instance=2} and so on is added. The manager registers and removes it, and any thread may read it.
 */
@ProviderType
public interface DeviceMXBean {
  /** Returns {@link DeviceInfo#state()}. */
  String getState();

  /** Returns {@link DeviceInfo#generation()}. */
  int getGeneration();

  /** Returns {@link DeviceInfo#description()}. */
  String getDescription();

  /** Returns {@link DeviceInfo#origin()}. */
  String getOrigin();

  /** Returns {@link DeviceInfo#totalBytes()}. */
  long getTotalBytes();

  /** Returns {@link DeviceInfo#freeBytes()}. */
  long getFreeBytes();
}
