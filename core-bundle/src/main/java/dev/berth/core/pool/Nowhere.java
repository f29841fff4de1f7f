package dev.berth.core.pool;

import dev.berth.core.buffer.Storage;
import dev.berth.core.device.Generation;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The storage of an empty buffer. It follows its pool from device to device, and holds none. */
record Nowhere(Heaps heaps) implements Storage {
  @Override
  public Generation generation() {
    return heaps.lastDevice();
  }

  @Override
  public boolean isSpilled() {
    return false;
  }

  @Override
  public boolean isHollow() {
    return true;
  }

  @Override
  public @Nullable MemorySegment direct(long offset, long length) {
    return null;
  }

  @Override
  public void read(long offset, MemorySegment into) {}

  @Override
  public void write(long offset, MemorySegment from) {}

  @Override
  public void fill(long offset, long length, byte value) {}

  @Override
  public void free() {}
}
