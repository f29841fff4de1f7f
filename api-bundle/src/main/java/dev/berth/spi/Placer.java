package dev.berth.spi;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Decides where buffers go, with its bookkeeping outside the memory that it manages.
 *
 * <p>The core makes one call at a time, so a placer needs no lock. It frees each block once, and
 * only blocks of this placer.
 */
@ConsumerType
public interface Placer extends AutoCloseable {
  /**
   * Returns a block of at least {@code size} bytes, taking memory from the context if need be.
   * Before it returns null, a placer should have tried giving back its idle memory and growing by
   * no more than it needs.
   *
   * @param size 1 or more
   * @param alignment a power of two that must divide the region's address plus the block's offset;
   *     at least {@link PlacerContext#alignment()}
   */
  @Nullable Block place(long size, long alignment);

  /** Takes back a block. */
  void free(Block block);

  /** Gives idle memory back until that makes {@code bytes}, or none is left that can go. */
  void trim(long bytes);

  /** Returns whether the core may round small sizes up and keep such blocks for reuse itself. */
  default boolean allowsCaching() {
    return false;
  }

  /** Returns whether the core must zero each block before a new buffer gets it. */
  default boolean needsZeroing() {
    return false;
  }

  /** Returns the largest block that its options allow. */
  default long largestBlock() {
    return Long.MAX_VALUE;
  }

  /** Returns the most that its options allow it to take from the device. */
  default long largestReserve() {
    return Long.MAX_VALUE;
  }

  /** Returns an optional feature, {@link Splitting}. By default, if this object implements it. */
  default <T> Optional<T> capability(Class<T> type) {
    return type.isInstance(this) ? Optional.of(type.cast(this)) : Optional.empty();
  }

  /** Gives all memory back. Called once, after every block was freed. */
  @Override
  void close();
}
