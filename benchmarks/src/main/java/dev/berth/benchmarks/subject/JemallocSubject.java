package dev.berth.benchmarks.subject;

import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.jemalloc.JEmalloc;

/** jemalloc through LWJGL: bare pointers, no checks. */
final class JemallocSubject implements Subject {
  @Override
  public Slots slots(int count) {
    long[] pointers = new long[count];
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        pointers[slot] = JEmalloc.nje_malloc(size);
      }

      @Override
      public void release(int slot) {
        JEmalloc.nje_free(pointers[slot]);
      }

      @Override
      public long address(int slot) {
        return pointers[slot];
      }
    };
  }

  @Override
  public OptionalLong heldBytes() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      // The statistics are a snapshot, which a write to "epoch" renews.
      ByteBuffer value = stack.calloc(Long.BYTES);
      JEmalloc.je_mallctl("epoch", null, null, value);
      int error = JEmalloc.je_mallctl("stats.mapped", value, stack.pointers(Long.BYTES), null);
      return error == 0 ? OptionalLong.of(value.getLong(0)) : OptionalLong.empty();
    }
  }
}
