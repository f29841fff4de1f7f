package dev.berth.core.pool;

import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Resident;
import dev.berth.core.device.Generation;
import dev.berth.spi.Block;
import org.jspecify.annotations.Nullable;

/** A placed block, from the moment that its placer gives it until the heap takes it back. */
public final class Extent extends Resident {
  private final Heap heap;
  private final Block block;
  private final long size;

  /** Its index in the heap's table. Guarded by the heap's lock. */
  int slot;

  /** Null until an allocation takes it, and again while it waits for a fence or to be freed. */
  private @Nullable Allocation owner;

  Extent(Heap heap, Block block, long start, long size) {
    super(block.region(), start);
    this.heap = heap;
    this.block = block;
    this.size = size;
  }

  /** Returns the heap that it belongs to. */
  public Heap heap() {
    return heap;
  }

  /** Returns its size, with the placer's rounding. */
  public long size() {
    return size;
  }

  /** Returns where it ends in its region. */
  public long end() {
    return start() + size;
  }

  /** Returns the allocation in it. Without a claim on that, this may be out of date. */
  public @Nullable Allocation owner() {
    return owner;
  }

  @Override
  public Generation generation() {
    return heap.generation();
  }

  @Override
  public void free() {
    heap.free(this);
  }

  void setOwner(@Nullable Allocation owner) {
    this.owner = owner;
  }

  Block block() {
    return block;
  }

  boolean isAlignedTo(long alignment) {
    return ((region().address() + start()) & (alignment - 1)) == 0;
  }
}
