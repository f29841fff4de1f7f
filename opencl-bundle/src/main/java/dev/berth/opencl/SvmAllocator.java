package dev.berth.opencl;

import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Fence;
import dev.berth.spi.HostAccess;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL20;

/** What both kinds of SVM have in common: regions, handles and queues. */
abstract sealed class SvmAllocator implements DeviceAllocator, HostAccess, Streams
    permits CoarseAllocator, FineAllocator {
  /** The size of {@code long16}. Kernels need this much, and {@code clSVMAlloc} gives no more. */
  private static final int ALIGNMENT = 128;

  final Driver driver;
  private final Budget budget;
  private final long flags;

  /** A range of {@code taken} bytes at {@code base}, with the aligned part that was asked for. */
  private record SvmRegion(long address, long size, long base, long taken) implements Region {}

  SvmAllocator(Driver driver, Budget budget, long flags) {
    this.driver = driver;
    this.budget = budget;
    this.flags = flags;
  }

  @Override
  public final @Nullable Region allocate(long size, long alignment) {
    long slack = Math.max(0, alignment - ALIGNMENT);
    if (size > largestAllocation() - slack) {
      return null;
    }
    long context = context();
    long taken = size + slack;
    if (!budget.tryTake(taken)) {
      return null;
    }
    long base = CL20.nclSVMAlloc(context, flags, taken, ALIGNMENT);
    if (base == 0) {
      budget.giveBack(taken);
      return null;
    }
    driver.shared().allocated(base, taken);
    return new SvmRegion((base + alignment - 1) & -alignment, size, base, taken);
  }

  @Override
  public void free(Region region) {
    SvmRegion svm = (SvmRegion) region;
    driver.shared().freeing(svm.base());
    CL20.nclSVMFree(context(), svm.base());
    budget.giveBack(svm.taken());
  }

  @Override
  public final long totalBytes() {
    return budget.totalBytes();
  }

  @Override
  public final long freeBytes() {
    return budget.freeBytes();
  }

  @Override
  public final long alignment() {
    return ALIGNMENT;
  }

  @Override
  public final long largestAllocation() {
    return Math.min(driver.hardware().largestAllocation(), totalBytes());
  }

  /** OpenCL cannot wait for a device, so this waits for each queue that Berth knows of. */
  @Override
  public final void synchronize() {
    List<Long> queues = driver.shared().retainWatched();
    try {
      queues.forEach(this::await);
    } finally {
      for (long queue : queues) {
        CL10.clReleaseCommandQueue(queue);
      }
    }
  }

  @Override
  public final OptionalLong nativeHandle(String name) {
    if (!List.of("context", "queue", "device", "platform").contains(name)) {
      return OptionalLong.empty();
    }
    // Whoever has a handle may go on to call LWJGL, which starts with the context.
    long context = context();
    return OptionalLong.of(
        switch (name) {
          case "queue" -> driver.shared().applicationQueue();
          case "device" -> driver.hardware().id();
          case "platform" -> driver.hardware().platform();
          default -> context;
        });
  }

  /** The context and its queues belong to the wrapper bundle, and stay. */
  @Override
  public final void close() {}

  @Override
  public final long context() {
    return driver.shared().context();
  }

  @Override
  public final long createStream() {
    long queue = driver.createQueue();
    driver.shared().watch(queue);
    return queue;
  }

  @Override
  public final void destroyStream(long queue) {
    driver.shared().unwatch(queue);
    driver.check("clReleaseCommandQueue", CL10.clReleaseCommandQueue(queue));
  }

  @Override
  public final void adoptStream(long queue) {
    long context = context();
    if (queue == 0 || driver.queueInfo(queue, CL10.CL_QUEUE_CONTEXT) != context) {
      throw new IllegalArgumentException(
          "0x%x is not a queue of %s: create it in the device's nativeHandle(\"context\")"
              .formatted(queue, driver.name()));
    }
    long properties = driver.queueInfo(queue, CL10.CL_QUEUE_PROPERTIES);
    if ((properties & CL10.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      throw new IllegalArgumentException(
          "The queue 0x%x runs out of order, but a stream must run in order".formatted(queue));
    }
    driver.shared().watch(queue);
  }

  @Override
  public final void forgetStream(long queue) {
    driver.shared().unwatch(queue);
  }

  @Override
  public final Fence record(long queue) {
    return new EventFence(driver, driver.mark(queue));
  }

  @Override
  public void copy(
      long queue, Region from, long fromOffset, Region to, long toOffset, long length) {
    driver.enqueueCopy(queue, from.address() + fromOffset, to.address() + toOffset, length);
  }

  @Override
  public final void read(long queue, Region region, long offset, MemorySegment into) {
    if (needsHost(region, offset, into)) {
      await(queue);
      read(region, offset, into);
    } else {
      driver.enqueueCopy(queue, region.address() + offset, into.address(), into.byteSize());
    }
  }

  @Override
  public final void write(long queue, Region region, long offset, MemorySegment from) {
    if (needsHost(region, offset, from)) {
      await(queue);
      write(region, offset, from);
    } else {
      driver.enqueueCopy(queue, from.address(), region.address() + offset, from.byteSize());
    }
  }

  /**
   * Returns whether the host must do a transfer, because a command for it would be undefined. The
   * host's side can be a view of another device, and a queue may touch no SVM of another context.
   */
  boolean needsHost(Region region, long offset, MemorySegment host) {
    return driver.shared().isForeign(host.address());
  }

  final void await(long queue) {
    try (Fence fence = record(queue)) {
      fence.await();
    }
  }

  @SuppressWarnings("restricted")
  static MemorySegment segment(long address, long length) {
    return MemorySegment.ofAddress(address).reinterpret(length);
  }
}
