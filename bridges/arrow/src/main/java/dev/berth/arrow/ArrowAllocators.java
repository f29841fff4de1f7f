package dev.berth.arrow;

import dev.berth.Allocator;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/**
 * Gives Apache Arrow its memory from Berth.
 *
 * {@snippet :
 * try (BufferAllocator arrow = ArrowAllocators.over(pool);
 *     IntVector ids = new IntVector("ids", arrow)) {
 *   ids.setSafe(0, 42);
 * }
 * }
 */
public final class ArrowAllocators {
  private ArrowAllocators() {}

  /**
   * Returns a root allocator whose buffers, and those of its children, count against {@code
   * source}. The caller closes it; that leaves {@code source} open.
   *
   * <p>Arrow keeps raw addresses, so each buffer is pinned until Arrow frees it, which it may do on
   * any thread unless the pool is confined. When Berth refuses a request, Arrow's {@link
   * org.apache.arrow.memory.OutOfMemoryException} has Berth's explanation as its cause.
   *
   * @throws IllegalArgumentException if the host cannot address the memory of the source's device
   */
  public static BufferAllocator over(Allocator source) {
    return new RootAllocator(
        RootAllocator.configBuilder()
            .allocationManagerFactory(new PinnedMemory(source))
            .roundingPolicy(PinnedMemory::rounded)
            .build());
  }
}
