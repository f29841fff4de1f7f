package dev.berth.benchmarks.allocate;

import dev.berth.benchmarks.subject.HeldMemory;
import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Control;

/** One thread allocates and another releases, with a ring of buffers between them. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Group)
public class HandoffBenchmark {
  /** Buffers change hands in batches, so that the ring's counters are not what is measured. */
  private static final int BATCH = 32;

  private static final int RING = 256;
  private static final int SIZES = 1 << 14;

  // Indexes of the two counters, in different cache lines.
  private static final int ALLOCATED = 16;
  private static final int RELEASED = 32;

  @Param({"small", "tensor"})
  public String sizes;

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

  private final AtomicLongArray counters = new AtomicLongArray(48);
  private Subject allocator;
  private Slots ring;
  private int[] drawn;

  @Setup
  public void open() {
    allocator = Subject.open(subject);
    ring = allocator.slots(RING);
    drawn = SizeMix.named(sizes).draw(SIZES, new SplittableRandom(0));
  }

  @TearDown(Level.Iteration)
  public void measure() {
    HeldMemory.note(allocator);
  }

  @TearDown
  public void close() {
    for (long i = counters.get(RELEASED); i < counters.get(ALLOCATED); i++) {
      ring.release((int) (i % RING));
    }
    allocator.close();
  }

  @Benchmark
  @Group("handoff")
  @OperationsPerInvocation(BATCH)
  public void allocate(Control control) {
    long first = counters.get(ALLOCATED);
    if (await(RELEASED, first + BATCH - RING, control)) {
      for (long i = first; i < first + BATCH; i++) {
        ring.allocate((int) (i % RING), drawn[(int) (i % SIZES)]);
      }
      counters.setRelease(ALLOCATED, first + BATCH);
    }
  }

  @Benchmark
  @Group("handoff")
  @OperationsPerInvocation(BATCH)
  public void release(Control control) {
    long first = counters.get(RELEASED);
    if (await(ALLOCATED, first + BATCH, control)) {
      for (long i = first; i < first + BATCH; i++) {
        ring.release((int) (i % RING));
      }
      counters.setRelease(RELEASED, first + BATCH);
    }
  }

  /** Waits for the other thread, unless the iteration is over and it may have left. */
  private boolean await(int counter, long least, Control control) {
    while (counters.get(counter) < least) {
      if (control.stopMeasurement) {
        return false;
      }
      Thread.onSpinWait();
    }
    return true;
  }
}
