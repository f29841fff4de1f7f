package dev.berth;

import org.osgi.annotation.versioning.ProviderType;

/**
 * An ordered queue of device work: a CUDA stream or an in-order OpenCL command queue.
 *
 * <p>Whoever obtained it closes it. Any thread may call any method; once it is closed, using it
 * throws {@link IllegalStateException}. It survives an update of its device's plugin, with the same
 * native handle. If the plugin leaves for good, the stream keeps it draining until closed.
 */
@ProviderType
public interface Stream extends AutoCloseable {
  /** Returns the device that runs the work. */
  DeviceInfo device();

  /** Returns the driver's handle, for launching kernels; 0 on a device without native streams. */
  long nativeHandle();

  /** Waits for all work queued so far. */
  void synchronize();

  /**
   * Waits for the work, then destroys the native stream unless it was wrapped. Closing twice is
   * harmless.
   */
  @Override
  void close();
}
