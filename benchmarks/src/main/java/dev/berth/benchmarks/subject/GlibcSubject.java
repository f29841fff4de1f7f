package dev.berth.benchmarks.subject;

import java.util.OptionalLong;
import org.lwjgl.system.libc.LibCStdlib;

/** The C library's {@code malloc} through LWJGL: bare pointers, no checks. */
final class GlibcSubject implements Subject {
  private final MallocGrowth growth = new MallocGrowth();

  @Override
  public Slots slots(int count) {
    long[] pointers = new long[count];
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        pointers[slot] = LibCStdlib.nmalloc(size);
      }

      @Override
      public void release(int slot) {
        LibCStdlib.nfree(pointers[slot]);
      }

      @Override
      public long address(int slot) {
        return pointers[slot];
      }
    };
  }

  @Override
  public OptionalLong heldBytes() {
    return growth.bytes();
  }
}
