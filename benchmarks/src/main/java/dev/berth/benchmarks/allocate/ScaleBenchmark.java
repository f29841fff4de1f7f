package dev.berth.benchmarks.allocate;

import dev.berth.PoolSpec;
import dev.berth.admin.ManagerSpec;
import dev.berth.benchmarks.subject.BerthSubject;
import dev.berth.benchmarks.subject.HeldMemory;
import dev.berth.benchmarks.subject.Subject;
import dev.berth.trace.sim.SimDevice;
import java.util.ArrayDeque;
import java.util.Deque;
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

/**
 * The same work with 100 times as many live buffers; Berth uses the simulated device, where they
 * fit. With {@code x100} every buffer takes part, so their records outgrow the processor's caches.
 * With {@code x100-idle} the added ones only lie there, which leaves the cost of the algorithm.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class ScaleBenchmark {
  private static final int HOLES = 256;

  /** A large pool takes this long to stop growing, which brief warm-up iterations do not cover. */
  private static final int AGEING_STEPS = 1 << 20;

  @Param({"small", "tensor", "equal-holes"})
  public String sizes;

  @Param({"x1", "x100-idle", "x100"})
  public String scale;

  @Param({"berth", "jemalloc"})
  public String subject;

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private Runnable step;

  @Setup
  public void open() {
    Subject allocator =
        keep(
            !subject.equals("berth")
                ? Subject.open(subject)
                : new BerthSubject(
                    ManagerSpec.discovering().with(new SimDevice(1L << 40)).open(),
                    PoolSpec.named("benchmark").on(SimDevice.NAME)));
    int live = scale.equals("x1") ? 1 : 100;
    int busy = scale.endsWith("idle") ? 1 : live;
    if (sizes.equals("equal-holes")) {
      step = keep(new EqualHoles(allocator, HOLES * live, HOLES * busy))::step;
    } else {
      SizeMix mix = SizeMix.named(sizes);
      if (live > busy) {
        age(keep(new Churn(allocator, mix, mix.live() * (live - busy), 1))::step);
      }
      step = keep(new Churn(allocator, mix, mix.live() * busy, 0))::step;
    }
    age(step);
    HeldMemory.note(allocator);
  }

  @TearDown
  public void close() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  @Benchmark
  public void churn() {
    step.run();
  }

  private <T extends AutoCloseable> T keep(T resource) {
    opened.push(resource);
    return resource;
  }

  private static void age(Runnable step) {
    for (int i = 0; i < AGEING_STEPS; i++) {
      step.run();
    }
  }
}
