package dev.berth;

/** A pool has no device, or no strategy, and none came within the grace period. No byte is lost. */
public final class DeviceUnavailableException extends BerthException {
  private static final long serialVersionUID = 1L;

  /** Creates one whose message names the pool and what it lacks. */
  public DeviceUnavailableException(String message) {
    super(message);
  }
}
