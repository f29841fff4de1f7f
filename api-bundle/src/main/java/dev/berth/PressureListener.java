package dev.berth;

import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The last resort before an allocation fails: a chance to release buffers that can be rebuilt.
 *
 * <p>It runs on the allocating thread, which holds no lock, and the allocation is tried again after
 * each listener. An exception is logged and otherwise ignored.
 */
@ConsumerType
@FunctionalInterface
public interface PressureListener {
  /** Releases what the application can spare. */
  void relieve(Pressure pressure);

  /** The request that cannot be met. */
  @ProviderType
  interface Pressure {
    /** Returns the name of the pool that was asked. */
    String pool();

    /** Returns the device that is short of memory. */
    DeviceInfo device();

    /** Returns the size of the request. */
    long requestedBytes();
  }
}
