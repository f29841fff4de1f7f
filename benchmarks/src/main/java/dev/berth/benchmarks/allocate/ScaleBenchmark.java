package dev.berth.benchmarks.allocate;

import dev.berth.PoolSpec;
import dev.berth.admin.ManagerSpec;
import dev.berth.benchmarks.subject.BerthSubject;
import dev.berth.benchmarks.subject.Subject;
import dev.berth.trace.sim.SimDevice;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The same work with 100 times as many live buffers, on the simulated device, where they fit. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class ScaleBenchmark {
  @Param({"small", "tensor", "equal-holes"})
  public String sizes;

  @Param({"berth-x1", "berth-x100"})
  public String subject;

  private Subject allocator;
  private Runnable step;
  private Runnable releaseAll;

  @Setup
  public void open() {
    int times = Integer.parseInt(subject.substring("berth-x".length()));
    allocator =
        new BerthSubject(
            ManagerSpec.discovering().with(new SimDevice(1L << 40)).open(),
            PoolSpec.named("benchmark").on(SimDevice.NAME));
    if (sizes.equals("equal-holes")) {
      EqualHoles holes = new EqualHoles(allocator, 256 * times);
      step = holes::step;
      releaseAll = holes::close;
    } else {
      SizeMix mix = SizeMix.named(sizes);
      Churn churn = new Churn(allocator, mix, mix.live() * times, 0);
      step = churn::step;
      releaseAll = churn::close;
    }
    // A large pool takes this long to stop growing, which brief warm-up iterations do not cover.
    for (int i = 0; i < 1 << 20; i++) {
      step.run();
    }
  }

  @TearDown
  public void close() {
    releaseAll.run();
    allocator.close();
  }

  @Benchmark
  public void churn() {
    step.run();
  }
}
