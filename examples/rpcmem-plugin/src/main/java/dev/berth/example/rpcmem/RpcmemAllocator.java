package dev.berth.example.rpcmem;

import dev.berth.spi.HostAllocator;
import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Memory that the NPU shares with the host, and that therefore comes out of the host's budget. */
record RpcmemAllocator(Rpcmem rpcmem, HostBudget budget) implements HostAllocator {
  /** The library maps whole pages. */
  private static final long PAGE = 4096;

  /** It also takes sizes as an {@code int}. */
  private static final long LARGEST = Integer.MAX_VALUE & -PAGE;

  @Override
  public @Nullable Region allocate(long size, long alignment) {
    long padding = Math.max(0, alignment - PAGE);
    if (size > LARGEST - padding || !budget.tryTake(size + padding)) {
      return null;
    }
    MemorySegment whole = rpcmem.alloc((int) (size + padding));
    if (whole.address() == 0) {
      budget.giveBack(size + padding);
      return null;
    }
    return new Shared(whole, whole.asSlice(-whole.address() & (alignment - 1), size));
  }

  @Override
  public void free(Region region) {
    MemorySegment whole = ((Shared) region).whole;
    rpcmem.free(whole);
    budget.giveBack(whole.byteSize());
  }

  @Override
  public MemorySegment view(Region region, long offset, long length) {
    return ((Shared) region).bytes.asSlice(offset, length);
  }

  @Override
  public long totalBytes() {
    return budget.totalBytes();
  }

  @Override
  public long freeBytes() {
    return budget.freeBytes();
  }

  @Override
  public long largestAllocation() {
    return Math.min(LARGEST, totalBytes());
  }

  /** Returns the width of the Hexagon vector registers. */
  @Override
  public long alignment() {
    return 128;
  }

  @Override
  public void close() {}

  private record Shared(MemorySegment whole, MemorySegment bytes) implements Region {
    @Override
    public long size() {
      return bytes.byteSize();
    }

    @Override
    public long address() {
      return bytes.address();
    }
  }
}
