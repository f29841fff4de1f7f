package dev.berth.spi;

import org.osgi.annotation.versioning.ProviderType;

/** What the core offers a device. Any thread may use it, until the allocator is closed. */
@ProviderType
public interface DeviceContext {
  /** Returns the budget that a device must charge for memory that comes out of the host's. */
  HostBudget hostBudget();
}
