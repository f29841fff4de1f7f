package dev.berth.console.buffer;

import dev.berth.Buffer;
import dev.berth.console.output.ProgressBar;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Walks a buffer through a small piece of host memory, so any size works on any device. */
final class Chunked {
  private static final int CHUNK = 1 << 20;

  interface Step {
    void visit(long offset, MemorySegment chunk);
  }

  private Chunked() {}

  static void walk(Buffer buffer, ProgressBar bar, Step step) {
    try (bar;
        Arena arena = Arena.ofConfined()) {
      MemorySegment scratch = arena.allocate(CHUNK, Long.BYTES);
      for (long offset = 0; offset < buffer.size(); offset += CHUNK) {
        bar.update(offset, buffer.size());
        step.visit(offset, scratch.asSlice(0, Math.min(CHUNK, buffer.size() - offset)));
      }
    }
  }
}
