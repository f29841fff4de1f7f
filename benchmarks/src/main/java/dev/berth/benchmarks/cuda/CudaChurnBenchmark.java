package dev.berth.benchmarks.cuda;

import dev.berth.MemoryManager;
import dev.berth.PoolSpec;
import dev.berth.Stream;
import dev.berth.benchmarks.allocate.Churn;
import dev.berth.benchmarks.allocate.SizeMix;
import dev.berth.benchmarks.subject.BerthSubject;
import dev.berth.benchmarks.subject.Subject;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Release and allocate on {@code cuda:0}. The peer of {@code cuMemAllocAsync} in what it promises
 * is {@code berth-on-stream}, whose buffers are ordered by a stream as well.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class CudaChurnBenchmark {
  private static final String DEVICE = "cuda:0";

  @Param({"small", "tensor"})
  public String sizes;

  @Param({"berth", "berth-on-stream", "cuMemAlloc", "cuMemAllocAsync"})
  public String subject;

  private MemoryManager memory;
  private Stream stream;
  private Subject allocator;
  private Churn churn;

  /** Runs for each iteration, since a context is current on one thread and JMH may change it. */
  @Setup(Level.Iteration)
  public void open() {
    memory = MemoryManager.open();
    stream = memory.createStream(DEVICE);
    PoolSpec spec = PoolSpec.named("benchmark").on(DEVICE);
    allocator =
        switch (subject) {
          case "berth" -> new BerthSubject(memory, spec);
          case "berth-on-stream" -> new StreamSubject(memory.createPool(spec), stream);
          case "cuMemAlloc" -> new DriverSubject(stream, false);
          case "cuMemAllocAsync" -> new DriverSubject(stream, true);
          default -> throw new IllegalArgumentException("Unknown subject " + subject);
        };
    SizeMix mix = SizeMix.named(sizes);
    churn = new Churn(allocator, mix, mix.live(), 0);
    // Lets each pool grow to its working size before the clock starts.
    for (int step = 0; step < 8 * mix.live(); step++) {
      churn.step();
    }
  }

  @TearDown(Level.Iteration)
  public void close() {
    churn.close();
    stream.close();
    allocator.close();
    memory.close();
  }

  @Benchmark
  public void step() {
    churn.step();
  }
}
