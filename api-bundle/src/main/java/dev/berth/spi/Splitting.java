package dev.berth.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A placer's capability of cutting a placed block in two. With it, each buffer of a contiguous
 * group returns its memory when it is released; without it, they return it together. Threading is
 * as for the placer.
 */
@ConsumerType
public interface Splitting {
  /** Returns the power of two that block sizes are multiples of. */
  long granule();

  /**
   * Shortens {@code block} to {@code size} bytes and returns the rest as a block of its own. Both
   * are then freed separately.
   *
   * @param size a multiple of {@link #granule()} and of the device's alignment, inside the block
   */
  Block split(Block block, long size);
}
