package dev.berth.core.spill;

import java.lang.foreign.MemorySegment;

/** Where a simulated buffer goes: it has no bytes to keep. */
final class NoVault implements Vault {
  @Override
  public void read(long offset, MemorySegment into) {}

  @Override
  public void write(long offset, MemorySegment from) {}

  @Override
  public void fill(long offset, long length, byte value) {}

  @Override
  public void free() {}
}
