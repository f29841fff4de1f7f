package dev.berth.core.buffer;

/**
 * A cache that can keep a vacant allocation, with its block, for another buffer. A class, since a
 * call through an interface would cost each release a type check.
 */
public abstract class Bin {
  /** Creates one. */
  protected Bin() {}

  /** Credits the allocation to its pool's ledger, and returns whether there was room to keep it. */
  public abstract boolean put(Allocation allocation);
}
