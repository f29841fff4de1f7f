package dev.berth.core.buffer;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Storage without bytes: that of an empty buffer, or of a simulated one while it is spilled. */
public abstract class Hollow implements Storage {
  /** Creates one. */
  protected Hollow() {}

  @Override
  public final boolean isHollow() {
    return true;
  }

  @Override
  public final @Nullable MemorySegment direct(long offset, long length) {
    return null;
  }

  @Override
  public final void read(long offset, MemorySegment into) {}

  @Override
  public final void write(long offset, MemorySegment from) {}

  @Override
  public final void fill(long offset, long length, byte value) {}
}
