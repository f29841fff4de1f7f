package dev.berth.core.buffer;

/** A cache that can keep a vacant allocation, with its block, for another buffer. */
public interface Bin {
  /** Credits the allocation to its pool's ledger, and returns whether there was room to keep it. */
  boolean put(Allocation allocation);
}
