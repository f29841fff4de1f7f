package dev.berth.spi;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A backend that finds its devices at run time, and may find none. Register this instead of each
 * {@link Device}. Any thread may call any method.
 */
@ConsumerType
public interface DeviceProvider {
  /** Returns the first part of its devices' names, such as {@code cuda}. */
  String kind();

  /** Returns the devices of this machine; without a driver, none, and quietly. */
  List<Device> devices();

  /** Says what was found or else why nothing was, and what to install. */
  String diagnosis();
}
