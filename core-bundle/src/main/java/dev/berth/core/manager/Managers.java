package dev.berth.core.manager;

import dev.berth.MemoryManager;
import dev.berth.admin.ManagerSpec;

/** What {@link java.util.ServiceLoader} finds. */
public final class Managers implements MemoryManager.Provider, ManagerSpec.Provider {
  /** For the service loader. */
  public Managers() {}

  @Override
  public MemoryManager open() {
    return open(ManagerSpec.discovering());
  }

  @Override
  public MemoryManager open(ManagerSpec spec) {
    return new Manager(spec);
  }
}
