package dev.berth.trace.replay;

import dev.berth.Buffer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.SplittableRandom;

/**
 * Fills buffers with bytes that differ from buffer to buffer and from place to place. Each chunk is
 * a slice of one block of noise, so writing and checking run at the speed of a copy.
 */
final class Patterns {
  private static final int CHUNK = 256 << 10;

  /** How many slices there are: a prime, so that no regular step comes back to one early. */
  private static final int SLICES = 262_139;

  private static final int STEP_PER_BUFFER = 100_003;
  private static final int STEP_PER_CHUNK = 77_773;

  private final MemorySegment noise;
  private final MemorySegment found;

  Patterns(Arena arena) {
    byte[] bytes = new byte[SLICES + CHUNK];
    new SplittableRandom(0).nextBytes(bytes);
    noise = arena.allocateFrom(ValueLayout.JAVA_BYTE, bytes);
    found = arena.allocate(CHUNK);
  }

  void write(Buffer buffer, long seed) {
    for (long offset = 0; offset < buffer.size(); offset += CHUNK) {
      buffer.write(offset, chunk(buffer, seed, offset));
    }
  }

  boolean isIntact(Buffer buffer, long seed) {
    for (long offset = 0; offset < buffer.size(); offset += CHUNK) {
      MemorySegment expected = chunk(buffer, seed, offset);
      MemorySegment actual = found.asSlice(0, expected.byteSize());
      buffer.read(offset, actual);
      if (actual.mismatch(expected) >= 0) {
        return false;
      }
    }
    return true;
  }

  private MemorySegment chunk(Buffer buffer, long seed, long offset) {
    int slice = Math.floorMod(seed * STEP_PER_BUFFER + offset / CHUNK * STEP_PER_CHUNK, SLICES);
    return noise.asSlice(slice, Math.min(CHUNK, buffer.size() - offset));
  }
}
