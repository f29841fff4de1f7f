package dev.berth.core.pool;

import dev.berth.AllocatorStats;
import dev.berth.PoolStats;
import java.util.concurrent.atomic.AtomicLong;

/** A pool's figures beyond its accounts. None of them changes on a warm path. Thread-safe. */
public final class Counters {
  private final AtomicLong reservedBytes = new AtomicLong();
  private final AtomicLong peakReservedBytes = new AtomicLong();
  private final AtomicLong deviceCalls = new AtomicLong();
  private final AtomicLong spilledBytes = new AtomicLong();
  private final AtomicLong spillWrittenBytes = new AtomicLong();
  private final AtomicLong movedBuffers = new AtomicLong();
  private final AtomicLong movedBytes = new AtomicLong();
  private final AtomicLong failedAllocations = new AtomicLong();

  Counters() {}

  void reserved(long change) {
    peakReservedBytes.accumulateAndGet(reservedBytes.addAndGet(change), Math::max);
  }

  void calledDevice() {
    deviceCalls.incrementAndGet();
  }

  /** Counts bytes that were spilled or, if negative, that are no longer. */
  public void spilled(long change) {
    spilledBytes.addAndGet(change);
  }

  /** Counts bytes written to the spill file. */
  public void wroteToFile(long bytes) {
    spillWrittenBytes.addAndGet(bytes);
  }

  /** Counts one moved buffer. */
  public void moved(long bytes) {
    movedBuffers.incrementAndGet();
    movedBytes.addAndGet(bytes);
  }

  /** Counts one refused request. */
  public void refused() {
    failedAllocations.incrementAndGet();
  }

  PoolStats read(AllocatorStats books, long maxReserved, long cachedBytes) {
    long reserved = reservedBytes.get();
    return new Figures(
        books.name(),
        books.liveBytes(),
        books.peakLiveBytes(),
        books.liveBuffers(),
        books.allocations(),
        books.limit(),
        reserved,
        Math.max(reserved, peakReservedBytes.get()),
        maxReserved,
        cachedBytes,
        spilledBytes.get(),
        spillWrittenBytes.get(),
        deviceCalls.get(),
        movedBuffers.get(),
        movedBytes.get(),
        failedAllocations.get());
  }

  private record Figures(
      String name,
      long liveBytes,
      long peakLiveBytes,
      long liveBuffers,
      long allocations,
      long limit,
      long reservedBytes,
      long peakReservedBytes,
      long maxReserved,
      long cachedBytes,
      long spilledBytes,
      long spillWrittenBytes,
      long deviceCalls,
      long movedBuffers,
      long movedBytes,
      long failedAllocations)
      implements PoolStats {}
}
