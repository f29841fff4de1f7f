package dev.berth.trace.torch;

/**
 * One entry of the history of PyTorch's allocator.
 *
 * @param address of the block or segment; 0 for {@link Action#OUT_OF_MEMORY}
 * @param size of a block as requested, or of a segment
 * @param holder the Python frame that asked, for allocations and failures
 * @param deviceFree what the device had free, for {@link Action#OUT_OF_MEMORY}
 */
public record Step(Action action, long address, long size, String holder, long deviceFree) {
  /** What happened. */
  public enum Action {
    ALLOCATE,
    /** The program let go of a block, which other streams may still be using. */
    REQUEST_FREE,
    FREE,
    ADD_SEGMENT,
    /** An expandable segment grew, so the range joins its neighbours. */
    MAP_PAGES,
    RETURN_TO_DEVICE,
    OUT_OF_MEMORY
  }

  Step(Action action, long address, long size) {
    this(action, address, size, "", 0);
  }
}
