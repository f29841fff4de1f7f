package dev.berth;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Describes one generation of a device. It needs no closing, any thread may use it, and holding it
 * keeps no plugin loaded. Its state and free bytes are read at each call.
 *
 * <p>Asking for anything beyond names and state opens the device if nothing has yet, which throws
 * {@link BerthException} if the driver fails.
 */
@ProviderType
public interface DeviceInfo {
  /** Returns {@code kind:index}, such as {@code cuda:1}. */
  String name();

  /** Returns which registration of this name it is, counted from 1. */
  int generation();

  /** Returns what the plugin calls the hardware. */
  String description();

  /** Returns the bundle or module that supplies the device. */
  String origin();

  /** Returns the state at this moment. */
  State state();

  /** Returns the device's capacity. */
  long totalBytes();

  /** Returns what the device could still hand out; 0 once it is lost or closed. */
  long freeBytes();

  /** Returns the alignment that every buffer has at least. */
  long alignment();

  /** Returns how the host can reach the memory. */
  Reach hostReach();

  /**
   * Returns a handle of the driver, such as {@code "context"}, {@code "device"} or {@code "queue"}.
   *
   * @throws IllegalArgumentException if the device has no such handle
   * @throws IllegalStateException if this generation is closed
   */
  long nativeHandle(String name);

  /** The stages of a generation's life. */
  enum State {
    /** Takes new buffers. */
    ACTIVE,
    /** Withdrawn or replaced; its buffers work, and are moving off. */
    DRAINING,
    /** Failed for good; its buffers throw {@link DeviceLostException}. */
    LOST,
    /** Holds nothing any more. */
    CLOSED
  }

  /** How the host can reach a device's memory. */
  enum Reach {
    /** Only by copying. */
    NONE,
    /** Through {@link Pin#segment()}, which maps it. */
    MAPPED,
    /** Through {@link Pin#segment()}, or at {@link Pin#address()} itself. */
    DIRECT
  }
}
