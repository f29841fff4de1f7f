package dev.berth.core.buffer;

import dev.berth.core.device.Generation;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Where a buffer's bytes are. Offsets count from the buffer's start; ranges are never empty. */
public interface Storage {
  /** Returns the device that holds the bytes, or that last did. */
  Generation generation();

  /** Returns whether the core holds the bytes, rather than a device. */
  boolean isSpilled();

  /** Returns whether there are no bytes to copy, as on a simulated device. */
  boolean isHollow();

  /** Returns a range as host memory, if that is what it is. */
  @Nullable MemorySegment direct(long offset, long length);

  /** Fills {@code into}. */
  void read(long offset, MemorySegment into);

  /** Writes all of {@code from}. */
  void write(long offset, MemorySegment from);

  /** Sets a range to one value. */
  void fill(long offset, long length, byte value);

  /** Gives the place back. Called once; never throws. */
  void free();
}
