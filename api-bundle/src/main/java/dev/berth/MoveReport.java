package dev.berth;

import org.osgi.annotation.versioning.ProviderType;

/** What a call that moves buffers did. Immutable. */
@ProviderType
public interface MoveReport {
  /** Returns how many buffers went where the call meant them to. */
  long movedBuffers();

  /** Returns their bytes. */
  long movedBytes();

  /** Returns how many buffers did not: they were pinned, or there was no room for them. */
  long skippedBuffers();
}
