package dev.berth.benchmarks.subject;

import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import io.netty.buffer.PooledByteBufAllocator;
import java.util.OptionalLong;

/** One of Netty's allocators. Its caches need the threads of {@link NettyThreads}. */
final class NettySubject implements Subject {
  private final ByteBufAllocator allocator;

  private NettySubject(ByteBufAllocator allocator) {
    this.allocator = allocator;
  }

  /** Without thread caches, it is what any thread but an event loop gets by default. */
  static Subject adaptive(boolean threadCaches) {
    return new NettySubject(new AdaptiveByteBufAllocator(/* preferDirect= */ true, threadCaches));
  }

  static Subject pooled() {
    return new NettySubject(new PooledByteBufAllocator(/* preferDirect= */ true));
  }

  @Override
  public Slots slots(int count) {
    ByteBuf[] buffers = new ByteBuf[count];
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        buffers[slot] = allocator.directBuffer(size, size);
      }

      @Override
      public void release(int slot) {
        buffers[slot].release();
      }

      @Override
      public long address(int slot) {
        return buffers[slot].memoryAddress();
      }
    };
  }

  @Override
  public OptionalLong heldBytes() {
    return OptionalLong.of(
        ((ByteBufAllocatorMetricProvider) allocator).metric().usedDirectMemory());
  }
}
