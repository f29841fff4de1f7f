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

/** The churn of {@link ChurnBenchmark} under each of Berth's strategies. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class StrategyBenchmark {
  @Param({"small", "tensor"})
  public String sizes;

  @Param({"berth", "berth-best-fit", "berth-free-list", "berth-lru", "berth-direct"})
  public String subject;

  private Subject allocator;
  private Churn churn;

  @Setup
  public void open() {
    SizeMix mix = SizeMix.named(sizes);
    allocator = Subject.open(subject);
    churn = new Churn(allocator, mix, mix.live(), 0);
  }

  @TearDown(Level.Iteration)
  public void measure() {
    HeldMemory.note(allocator);
  }

  @TearDown
  public void close() {
    churn.close();
    allocator.close();
  }

  @Benchmark
  public void churn() {
    churn.step();
  }
}
