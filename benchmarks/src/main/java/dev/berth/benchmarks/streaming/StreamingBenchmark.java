package dev.berth.benchmarks.streaming;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.PoolSpec;
import dev.berth.planned.Lifespan;
import dev.berth.planned.MemoryPlan;
import dev.berth.planned.PlanRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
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
 * One pass of arithmetic over 256 MiB of weights. Resident weights show what the work alone takes,
 * and streaming without look-ahead shows the work plus the loading. The file is in the page cache.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@State(Scope.Thread)
public class StreamingBenchmark {
  private static final int LAYERS = 64;
  private static final int LAYER_BYTES = 4 << 20;

  @Param({"berth-look-ahead", "no-look-ahead", "resident"})
  public String subject;

  private Path file;
  private MemoryManager memory;
  private MemoryPlan plan;

  @Setup
  public void open() throws IOException {
    byte[] weights = new byte[LAYER_BYTES];
    new Random(1).nextBytes(weights);
    file = Files.createTempFile("berth-benchmark", ".weights");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int layer = 0; layer < LAYERS; layer++) {
        out.write(weights);
      }
    }
    boolean resident = subject.equals("resident");
    plan = new MemoryPlan().lookAhead(subject.equals("no-look-ahead") ? 0 : 2);
    for (int layer = 0; layer < LAYERS; layer++) {
      PlanRequest request = PlanRequest.of(LAYER_BYTES, layer, layer + 1).lifespan(Lifespan.MODEL);
      plan.request(resident ? request : request.backedBy(file, (long) layer * LAYER_BYTES));
    }
    plan.plan();
    memory = MemoryManager.open();
    plan.allocate(memory.createPool(PoolSpec.named("weights")));
    if (resident) {
      plan.slices().values().forEach(slice -> slice.write(0, MemorySegment.ofArray(weights)));
    }
  }

  @TearDown
  public void close() throws IOException {
    plan.close();
    memory.close();
    Files.delete(file);
  }

  @Benchmark
  public long pass() {
    long state = 0;
    for (int layer = 0; layer < LAYERS; layer++) {
      plan.step(layer);
      try (Pin pin = plan.slice(layer + 1).pin()) {
        state = mix(state, pin.segment());
      }
    }
    return state;
  }

  /** A chain of multiplications, so that the work is bound by the processor and not by memory. */
  private static long mix(long seed, MemorySegment weights) {
    long state = seed;
    for (int i = 0; i < LAYER_BYTES / Long.BYTES; i++) {
      state =
          Long.rotateLeft((state ^ weights.getAtIndex(JAVA_LONG, i)) * 0x9E3779B97F4A7C15L, 29)
              * 0xBF58476D1CE4E5B9L;
    }
    return state;
  }
}
