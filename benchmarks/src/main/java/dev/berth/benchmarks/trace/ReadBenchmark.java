package dev.berth.benchmarks.trace;

import dev.berth.MemoryManager;
import dev.berth.admin.Admin;
import dev.berth.trace.event.Trace;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.format.Workload;
import dev.berth.trace.replay.Replay;
import dev.berth.trace.replay.ReplaySpec;
import dev.berth.trace.replay.Run;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One event of an allocation log, read from a file, and then also replayed on the sim device. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class ReadBenchmark {
  private static final int EVENTS = 500_000;
  private static final int SLOTS = 2000;

  private MemoryManager memory;
  private Path log;

  @Setup
  public void open() throws IOException {
    memory = MemoryManager.open();
    log = Files.createTempFile("berth-read", ".csv");
    var random = new SplittableRandom(0);
    long[] sizes = new long[SLOTS];
    try (Writer out = Files.newBufferedWriter(log)) {
      out.write("Thread,Time,Action,Pointer,Size,Stream\n");
      for (int event = 0; event < EVENTS; event++) {
        int slot = random.nextInt(SLOTS);
        boolean frees = sizes[slot] > 0;
        long size = frees ? sizes[slot] : (long) Math.pow(2, random.nextDouble(6, 24));
        sizes[slot] = frees ? 0 : size;
        String action = frees ? "free" : "allocate";
        out.write(
            "783658,12:34:56.789012,%s,0x7f4%09x,%s,0x0\n".formatted(action, slot * 512L, size));
      }
    }
  }

  @TearDown
  public void close() throws IOException {
    memory.close();
    Files.delete(log);
  }

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public Trace read() {
    return Workload.read(InputFile.open(log), OptionalInt.empty()).trace();
  }

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public Run readAndReplay() {
    return Replay.run(Admin.of(memory), read(), ReplaySpec.simulating("expandable"), _ -> {});
  }
}
