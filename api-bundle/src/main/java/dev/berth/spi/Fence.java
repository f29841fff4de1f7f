package dev.berth.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A point in a stream's work. Several threads may query or await it at once. It outlives its
 * stream, and is closed once, when no call on it is under way.
 */
@ConsumerType
public interface Fence extends AutoCloseable {
  /** Returns, without waiting, whether the work before the fence is complete. */
  boolean hasPassed();

  /** Waits until it is. */
  void await();

  /** Frees the driver's event, passed or not. */
  @Override
  void close();
}
