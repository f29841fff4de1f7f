package dev.berth.spi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The host memory that devices and spilled buffers may use between them. Linux grants mappings that
 * it cannot back and kills the process later, so they ask here first. Thread-safe.
 */
@ProviderType
public interface HostBudget {
  /** Takes bytes from the budget, or returns false and takes none. */
  boolean tryTake(long bytes);

  /** Returns bytes that were taken. */
  void giveBack(long bytes);

  /** Returns the whole budget. */
  long totalBytes();

  /** Returns what is not taken. */
  long freeBytes();
}
