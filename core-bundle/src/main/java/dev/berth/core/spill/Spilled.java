package dev.berth.core.spill;

import dev.berth.core.buffer.Storage;
import dev.berth.core.device.Generation;
import dev.berth.core.pool.Counters;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A buffer's bytes off the device. Whoever has the buffer's claim may change how it counts. */
public final class Spilled implements Storage {
  private final Vault vault;
  private final long size;
  private final Counters counters;
  private volatile Generation lastDevice;
  private volatile boolean parked;
  private boolean counted;

  Spilled(Vault vault, long size, Generation lastDevice, Counters counters) {
    this.vault = vault;
    this.size = size;
    this.lastDevice = lastDevice;
    this.counters = counters;
  }

  /**
   * Makes this the only copy of the bytes.
   *
   * @param parked whether it is off the device only in passing, and should return when it can
   */
  public void takeOver(Generation from, boolean parked) {
    this.lastDevice = from;
    this.parked = parked;
    vault.markFilled();
    counted = true;
    counters.spilled(size);
  }

  /** Makes this a spare copy, and returns whether that is worth keeping: it can save writing. */
  public boolean standDown() {
    if (counted) {
      counted = false;
      counters.spilled(-size);
    }
    return !parked && vault instanceof FileVault;
  }

  /** Returns whether it should return to a device when it can. */
  public boolean isParked() {
    return parked;
  }

  /** Returns where the bytes are kept. */
  public String place() {
    return vault instanceof FileVault ? "file" : "host";
  }

  @Override
  public Generation generation() {
    return lastDevice;
  }

  @Override
  public boolean isSpilled() {
    return true;
  }

  @Override
  public boolean isHollow() {
    return vault instanceof NoVault;
  }

  @Override
  public @Nullable MemorySegment direct(long offset, long length) {
    return vault instanceof HostVault host ? host.bytes().asSlice(offset, length) : null;
  }

  @Override
  public void read(long offset, MemorySegment into) {
    vault.read(offset, into);
  }

  @Override
  public void write(long offset, MemorySegment from) {
    vault.write(offset, from);
  }

  @Override
  public void fill(long offset, long length, byte value) {
    vault.fill(offset, length, value);
  }

  @Override
  public void free() {
    standDown();
    vault.free();
  }
}
