package dev.berth;

import org.osgi.annotation.versioning.ProviderType;

/** A listener or plugin that is in use until this is closed. Any thread may close it. */
@ProviderType
public interface Registration extends AutoCloseable {
  /** Withdraws what was registered, without waiting. Closing twice is harmless. */
  @Override
  void close();
}
