package dev.berth.benchmarks.allocate;

import dev.berth.benchmarks.subject.HeldMemory;
import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * 100,000 virtual threads, each of which allocates a small buffer, yields and releases it. The time
 * is per thread, its start included.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class VirtualThreadBenchmark {
  private static final int THREADS = 100_000;

  /** Bounds the live buffers, so that what is held beyond them is cache. */
  private static final int AT_ONCE = 1024;

  @Param({
    "berth",
    "jemalloc",
    "glibc",
    "netty-adaptive",
    "netty-pooled",
    "arrow-netty",
    "arrow-unsafe"
  })
  public String subject;

  private final Semaphore running = new Semaphore(AT_ONCE);
  private Subject allocator;
  private Slots slots;
  private int[] sizes;

  @Setup
  public void open() {
    allocator = Subject.open(subject);
    slots = allocator.slots(THREADS);
    sizes = SizeMix.named("small").draw(THREADS, new SplittableRandom(0));
  }

  @TearDown(Level.Iteration)
  public void measure() {
    HeldMemory.note(allocator);
  }

  @TearDown
  public void close() {
    allocator.close();
  }

  @Benchmark
  @OperationsPerInvocation(THREADS)
  public void allocateOnEach() {
    for (int i = 0; i < THREADS; i++) {
      int slot = i;
      running.acquireUninterruptibly();
      Thread.startVirtualThread(() -> use(slot));
    }
    running.acquireUninterruptibly(AT_ONCE);
    running.release(AT_ONCE);
  }

  @SuppressWarnings("ThreadPriorityCheck") // The yield lets the thread change its carrier.
  private void use(int slot) {
    try {
      slots.allocate(slot, sizes[slot]);
      Thread.yield();
      slots.release(slot);
    } finally {
      running.release();
    }
  }
}
