package dev.berth.core.spill;

import java.lang.foreign.MemorySegment;

/** A place off the device for one buffer's bytes. Ranges that differ can be used at once. */
sealed interface Vault permits HostVault, FileVault, NoVault {
  void read(long offset, MemorySegment into);

  void write(long offset, MemorySegment from);

  void fill(long offset, long length, byte value);

  /** Says that every byte has been written once. */
  default void markFilled() {}

  /** Gives the place back. Never throws. */
  void free();
}
