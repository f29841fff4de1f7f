package dev.berth.benchmarks.subject;

/**
 * Numbered places for one allocator's buffers, so that no peer pays for boxing its handles. Threads
 * may use different slots at once.
 */
public interface Slots {
  /** Puts a new buffer in an empty slot. */
  void allocate(int slot, int size);

  /** Releases the buffer in a slot. */
  void release(int slot);

  /** Returns the address of the buffer in a slot, which holds while nothing moves buffers. */
  long address(int slot);
}
