package dev.berth.core.buffer;

import dev.berth.core.device.Driver;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Bytes on a device. */
public abstract class Resident implements Storage {
  private final Region region;
  private final long start;

  /** Describes the bytes from {@code start} on in a region. */
  protected Resident(Region region, long start) {
    this.region = region;
    this.start = start;
  }

  /** Returns the device's driver. */
  public final Driver driver() {
    return generation().driver();
  }

  /** Returns the region that holds the bytes. */
  public final Region region() {
    return region;
  }

  /** Returns where they start in it. */
  public final long start() {
    return start;
  }

  @Override
  public final boolean isSpilled() {
    return false;
  }

  @Override
  public final boolean isHollow() {
    return driver().traits().simulated();
  }

  @Override
  public final @Nullable MemorySegment direct(long offset, long length) {
    return driver().traits().isDirect() ? driver().view(region, start + offset, length) : null;
  }

  @Override
  public final void read(long offset, MemorySegment into) {
    driver().read(region, start + offset, into);
  }

  @Override
  public final void write(long offset, MemorySegment from) {
    driver().write(region, start + offset, from);
  }

  @Override
  public final void fill(long offset, long length, byte value) {
    driver().fill(region, start + offset, length, value);
  }
}
