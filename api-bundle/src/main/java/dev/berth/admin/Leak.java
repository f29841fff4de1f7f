package dev.berth.admin;

import dev.berth.BufferInfo;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A buffer that nobody can release any more. Its memory stays until its pool is cleared. Immutable.
 */
@ProviderType
public interface Leak {
  /** Returns the buffer. */
  BufferInfo buffer();

  /** Returns where it was allocated and, in a {@code debug} pool, retained and released. */
  String history();
}
