package dev.berth.benchmarks.allocate;

import dev.berth.benchmarks.subject.HeldMemory;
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
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.ThreadParams;

/** Release and allocate on one allocator. Several threads share the live buffers out among them. */
@BenchmarkMode({Mode.AverageTime, Mode.SampleTime})
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Benchmark)
public class ChurnBenchmark {
  @Param({"small", "tensor"})
  public String sizes;

  @Param({
    "berth",
    "berth-child",
    "jemalloc",
    "glibc",
    "netty-adaptive",
    "netty-adaptive-shared",
    "netty-pooled",
    "arrow-netty",
    "arrow-unsafe",
    "arena"
  })
  public String subject;

  private Subject allocator;

  /** It is never closed: JMH may end the trial while another thread is still emptying its slots. */
  @Setup
  public void open() {
    allocator = Subject.open(subject);
  }

  @Benchmark
  public void threads1(Worker worker) {
    worker.churn.step();
  }

  @Benchmark
  @Threads(2)
  public void threads2(Worker worker) {
    worker.churn.step();
  }

  @Benchmark
  @Threads(8)
  public void threads8(Worker worker) {
    worker.churn.step();
  }

  /** Lives for one iteration, since JMH may hand it to another thread for the next. */
  @State(Scope.Thread)
  public static class Worker {
    private Subject allocator;
    private Churn churn;

    @Setup(Level.Iteration)
    public void fill(ChurnBenchmark shared, ThreadParams threads) {
      SizeMix mix = SizeMix.named(shared.sizes);
      allocator = shared.allocator;
      churn =
          new Churn(
              allocator, mix, mix.live() / threads.getThreadCount(), threads.getThreadIndex());
    }

    @TearDown(Level.Iteration)
    public void empty() {
      HeldMemory.note(allocator);
      churn.close();
    }
  }
}
