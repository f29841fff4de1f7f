package dev.berth.trace.event;

import java.util.Arrays;

/**
 * The live buffers of a trace, each in a numbered slot. The slot freed last is taken next, so a
 * cursor arrives at the builder's numbers by itself and the tape need not store them.
 */
final class Slots {
  private long[] sizes = new long[64];
  private int[] buffers = new int[64];
  private int[] idle = new int[64];
  private int idleCount;
  private int count;
  private int nextBuffer;
  private long liveBytes;

  int take(long size) {
    int slot = idleCount > 0 ? idle[--idleCount] : count++;
    if (slot == sizes.length) {
      sizes = Arrays.copyOf(sizes, 2 * slot);
      buffers = Arrays.copyOf(buffers, 2 * slot);
      idle = Arrays.copyOf(idle, 2 * slot);
    }
    sizes[slot] = size;
    buffers[slot] = nextBuffer++;
    liveBytes += size;
    return slot;
  }

  /** Frees a slot, which still describes its buffer until it is taken again. */
  void give(int slot) {
    idle[idleCount++] = slot;
    liveBytes -= sizes[slot];
  }

  long size(int slot) {
    return sizes[slot];
  }

  int buffer(int slot) {
    return buffers[slot];
  }

  long liveBytes() {
    return liveBytes;
  }
}
