package dev.berth;

/**
 * The device failed for good, and the bytes on it are gone. Its buffers can still be released. A
 * plugin throws this to say so.
 */
public final class DeviceLostException extends BerthException {
  private static final long serialVersionUID = 1L;

  /** Creates one whose message names the device and the driver's error. */
  public DeviceLostException(String message) {
    super(message);
  }
}
