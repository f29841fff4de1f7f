package dev.berth.core.buffer;

import dev.berth.Allocator;

/** What a buffer needs from its pool. */
public interface Home {
  /** Returns the pool's name. */
  String name();

  /**
   * Starts a call of the application: checks the thread of a confined pool, and does its chores.
   */
  void enter();

  /** Returns those who listen to the pool's counts. */
  Audience audience();

  /** Returns whether the pool needs to know which buffers were used longest ago. */
  boolean tracksUse();

  /** Advances the clock that orders uses, and returns its time. */
  long tick();

  /** Takes back a vacant allocation. Never throws. */
  void free(Allocation allocation);

  /** Takes a buffer off the books that was released during a move. Never throws. */
  void writeOff(Allocation allocation);

  /** Takes back the memory of a vacant allocation that is on no books. Never throws. */
  void dispose(Allocation allocation);

  /** Makes the move that the allocation is wanted for, if that is possible now. Never throws. */
  void settle(Allocation allocation);

  /** Brings a spilled buffer back and leaves one pin on its allocation, or throws. */
  void restoreAndPin(BufferHandle buffer);

  /** Moves a pinned allocation to the allocator's books, or throws. */
  void transfer(Allocation allocation, Allocator target);
}
