package dev.berth.benchmarks.subject;

import java.lang.foreign.Arena;
import java.util.OptionalLong;

/** A confined arena for each buffer. It zeroes, and only the allocating thread can release. */
final class ArenaSubject implements Subject {
  private final MallocGrowth growth = new MallocGrowth();

  @Override
  public Slots slots(int count) {
    Arena[] arenas = new Arena[count];
    long[] addresses = new long[count];
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        arenas[slot] = Arena.ofConfined();
        addresses[slot] = arenas[slot].allocate(size).address();
      }

      @Override
      public void release(int slot) {
        arenas[slot].close();
      }

      @Override
      public long address(int slot) {
        return addresses[slot];
      }
    };
  }

  @Override
  public OptionalLong heldBytes() {
    return growth.bytes();
  }
}
