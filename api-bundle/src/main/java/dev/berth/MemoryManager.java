package dev.berth;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The entry point: knows the devices and owns the pools.
 *
 * <p>Whoever calls {@link #open()} closes the manager. In OSGi it is a service instead, and each
 * bundle that gets it allocates on an account of its own. Any thread may call any method.
 */
@ProviderType
public interface MemoryManager extends AutoCloseable {

  /**
   * Opens a new manager over the plugins that {@link ServiceLoader} finds.
   *
   * @throws BerthException if {@code berth-core} is on neither the class path nor the module path
   */
  static MemoryManager open() {
    return ServiceLoader.load(Provider.class, MemoryManager.class.getClassLoader())
        .findFirst()
        .or(() -> ServiceLoader.load(Provider.class).findFirst())
        .orElseThrow(
            () ->
                new BerthException(
                    "No MemoryManager found. Put berth-core on the class path or module path; in"
                        + " OSGi, reference the MemoryManager service instead."))
        .open();
  }

  /** Returns the devices by name, including generations that are still draining. */
  List<DeviceInfo> devices();

  /**
   * Creates a pool, which closes with the manager unless the caller closes it sooner. It takes no
   * memory until the first allocation.
   *
   * @throws IllegalArgumentException if the name is taken, or if the strategy, an option or every
   *     one of the devices is unknown
   * @throws IllegalStateException if the manager is closed
   */
  Pool createPool(PoolSpec spec);

  /**
   * Returns the open pool of that name. Closing it is for whoever created it.
   *
   * @throws IllegalArgumentException if there is none
   */
  Pool pool(String name);

  /** Returns the open pools, oldest first. */
  List<Pool> pools();

  /**
   * Creates a stream, which the caller closes. On a device without native streams, work on it is
   * done before the call that queues it returns.
   *
   * @throws IllegalArgumentException if the device is unknown, drained or gone
   * @throws IllegalStateException if the manager is closed
   */
  Stream createStream(String device);

  /**
   * Wraps a native stream or queue that the application owns and keeps alive until the wrapper is
   * closed.
   *
   * @throws IllegalArgumentException if the device is unknown, drained or gone, or finds the handle
   *     unfit
   * @throws IllegalStateException if the manager is closed
   * @throws UnsupportedOperationException if the device has no native streams
   */
  Stream wrapStream(String device, long nativeHandle);

  /** Tells the listener of every later change of a device's state, until the result is closed. */
  Registration addDeviceListener(DeviceListener listener);

  /** Asks the listener for memory before an allocation fails, until the result is closed. */
  Registration addPressureListener(PressureListener listener);

  /** Returns an optional feature, such as {@code dev.berth.admin.Admin}. */
  <T> Optional<T> capability(Class<T> type);

  /**
   * Closes every pool and stops the background threads. Live buffers are logged and stay usable,
   * and releasing them still frees them. Closing twice is harmless. On the shared manager of an
   * OSGi container this does nothing.
   */
  @Override
  void close();

  /** How {@link #open()} finds the implementation. Applications have no use for it. */
  @ProviderType
  interface Provider {
    /** Opens a manager over the plugins that {@link ServiceLoader} finds. */
    MemoryManager open();
  }
}
