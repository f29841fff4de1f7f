package dev.berth.cuda;

import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import jcuda.driver.CUstream_flags;
import org.jspecify.annotations.Nullable;

/**
 * Runs the work that must be complete when its call returns, on a stream of its own. The driver's
 * plain copies and fills are no use for that: several of them return early. Thread-safe.
 *
 * <p>Pageable memory goes through two page-locked chunks, so that the host copies one while the GPU
 * copies the other. While those are busy, or cannot be had, the driver does the staging.
 */
final class Transfers {
  private static final long CHUNK = 4L << 20;

  private final Context gpu;
  private final GpuStreams streams;
  private final PageLocked pageLocked;
  private final HostBudget budget;
  private final long stream;

  /** Guards {@link #staging} and its bytes. */
  private final ReentrantLock lock = new ReentrantLock();

  private @Nullable Allocation staging;

  Transfers(Context gpu, GpuStreams streams, PageLocked pageLocked, HostBudget budget) {
    this.gpu = gpu;
    this.streams = streams;
    this.pageLocked = pageLocked;
    this.budget = budget;
    // A blocking stream waits for the default stream's kernels, as users of cuMemcpy expect.
    this.stream = streams.create(CUstream_flags.CU_STREAM_DEFAULT);
  }

  /** Queues work on the stream that it is given, and waits for it. */
  void complete(LongConsumer work) {
    work.accept(stream);
    streams.synchronize(stream);
  }

  void read(Region region, long offset, MemorySegment into) {
    if (!stage(into, chunks -> readThrough(chunks, region, offset, into))) {
      try {
        complete(on -> streams.read(on, region, offset, into));
      } finally {
        Reference.reachabilityFence(into);
      }
    }
  }

  void write(Region region, long offset, MemorySegment from) {
    if (!stage(from, chunks -> writeThrough(chunks, region, offset, from))) {
      try {
        complete(on -> streams.write(on, region, offset, from));
      } finally {
        Reference.reachabilityFence(from);
      }
    }
  }

  void close() {
    lock.lock();
    try {
      if (staging != null) {
        pageLocked.free(gpu, budget, staging);
        staging = null;
      }
      streams.destroyStream(stream);
    } finally {
      lock.unlock();
    }
  }

  private boolean stage(MemorySegment host, LongConsumer transfer) {
    if (pageLocked.contains(host) || !lock.tryLock()) {
      return false;
    }
    try {
      if (staging == null) {
        staging = pageLocked.allocate(gpu, budget, 2 * CHUNK, 1);
      }
      if (staging != null) {
        transfer.accept(staging.address());
      }
      return staging != null;
    } catch (RuntimeException e) {
      // A chunk may still be on its way, and the next transfer must not meet it.
      streams.synchronize(stream);
      throw e;
    } finally {
      lock.unlock();
    }
  }

  private void readThrough(long chunks, Region region, long offset, MemorySegment into) {
    long length = into.byteSize();
    streams.read(stream, region, offset, chunk(chunks, 0, length));
    for (long done = 0; done < length; done += CHUNK) {
      streams.synchronize(stream);
      long next = done + CHUNK;
      if (next < length) {
        streams.read(stream, region, offset + next, chunk(chunks, next, length));
      }
      into.asSlice(done).copyFrom(chunk(chunks, done, length));
    }
  }

  private void writeThrough(long chunks, Region region, long offset, MemorySegment from) {
    for (long done = 0; done < from.byteSize(); done += CHUNK) {
      MemorySegment chunk = chunk(chunks, done, from.byteSize());
      chunk.copyFrom(from.asSlice(done, chunk.byteSize()));
      if (done > 0) {
        streams.synchronize(stream);
      }
      streams.write(stream, region, offset + done, chunk);
    }
    streams.synchronize(stream);
  }

  /** Returns the chunk, of the two in turn, for the bytes of a transfer from {@code start} on. */
  private static MemorySegment chunk(long chunks, long start, long length) {
    return PageLocked.segment(chunks + start % (2 * CHUNK), Math.min(CHUNK, length - start));
  }
}
