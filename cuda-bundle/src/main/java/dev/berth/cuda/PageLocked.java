package dev.berth.cuda;

import dev.berth.jcuda.Handles;
import dev.berth.spi.HostBudget;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import jcuda.Pointer;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Host memory that every GPU can reach by itself, charged to the host budget. Thread-safe. */
final class PageLocked {
  private final DirectCalls direct;
  private final ConcurrentSkipListMap<Long, Long> endByStart = new ConcurrentSkipListMap<>();

  PageLocked(DirectCalls direct) {
    this.direct = direct;
  }

  @Nullable Allocation allocate(Context context, HostBudget budget, long size, long alignment) {
    return Allocation.aligned(
        size,
        alignment,
        bytes -> take(context, budget, bytes),
        (base, bytes) -> giveBack(context, budget, base, bytes));
  }

  void free(Context context, HostBudget budget, Allocation allocation) {
    giveBack(context, budget, allocation.base(), allocation.taken());
  }

  /** Returns whether a segment lies in memory from here, and so needs no staging. */
  boolean contains(MemorySegment segment) {
    Map.Entry<Long, Long> range = endByStart.floorEntry(segment.address());
    return range != null && segment.address() + segment.byteSize() <= range.getValue();
  }

  @SuppressWarnings("restricted")
  static MemorySegment segment(long address, long length) {
    return MemorySegment.ofAddress(address).reinterpret(length);
  }

  private long take(Context context, HostBudget budget, long bytes) {
    if (!budget.tryTake(bytes)) {
      return 0;
    }
    long[] base = new long[1];
    boolean granted = false;
    try {
      granted =
          Context.onPlatformThread(
              () -> context.tryRun("cuMemHostAlloc", () -> direct.hostAlloc(base, bytes)));
    } finally {
      if (!granted) {
        budget.giveBack(bytes);
      }
    }
    if (!granted) {
      return 0;
    }
    endByStart.put(base[0], base[0] + bytes);
    return base[0];
  }

  private void giveBack(Context context, HostBudget budget, long base, long bytes) {
    endByStart.remove(base);
    Pointer start = Handles.pointer(base);
    context.run("cuMemFreeHost", () -> JCudaDriver.cuMemFreeHost(start));
    budget.giveBack(bytes);
  }
}
