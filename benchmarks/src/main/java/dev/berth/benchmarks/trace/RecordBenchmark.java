package dev.berth.benchmarks.trace;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.Admin;
import dev.berth.trace.record.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

/** One event, which is half of an allocation and its release, with and without a recording. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class RecordBenchmark {
  @Param({"berth", "recorded"})
  public String subject = "";

  private MemoryManager memory;
  private Pool pool;
  private Recordings recordings;
  private Path log;

  @Setup(Level.Iteration)
  public void open() throws IOException {
    memory = MemoryManager.open();
    pool = memory.createPool(PoolSpec.named("benchmark"));
    recordings = new Recordings(Admin.of(memory));
    log = Files.createTempFile("berth-record", ".csv");
    if (subject.equals("recorded")) {
      recordings.start("benchmark", log);
    }
  }

  @TearDown(Level.Iteration)
  public void close() throws IOException {
    recordings.close();
    memory.close();
    Files.delete(log);
  }

  @Benchmark
  @OperationsPerInvocation(2)
  public boolean event() {
    return pool.allocate(4096).release();
  }
}
