package dev.berth.benchmarks.buffer;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Sizes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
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

/** Read, write, fill and copy, beside the same work on plain {@link MemorySegment}s. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class BytesBenchmark {
  private static final long PAGE = 4096;

  @Param({"4KiB", "1MiB", "64MiB"})
  public String size;

  @Param({"berth", "segment"})
  public String subject;

  private boolean berth;
  private MemoryManager memory;
  private Buffer buffer;
  private Buffer otherBuffer;
  private Arena arena;
  private MemorySegment host;
  private MemorySegment segment;
  private MemorySegment otherSegment;

  @Setup
  public void open() {
    long bytes = Sizes.parse(size);
    berth = subject.equals("berth");
    memory = MemoryManager.open();
    Pool pool = memory.createPool(PoolSpec.named("benchmark"));
    buffer = pool.allocate(bytes);
    otherBuffer = pool.allocate(bytes);
    arena = Arena.ofShared();
    host = arena.allocate(bytes, PAGE);
    segment = arena.allocate(bytes, PAGE);
    otherSegment = arena.allocate(bytes, PAGE);
    // A page that was never written reads as one shared page of zeros, which is unfairly fast.
    buffer.fill((byte) 1);
    segment.fill((byte) 1);
    host.fill((byte) 1);
  }

  @TearDown
  public void close() {
    buffer.close();
    otherBuffer.close();
    memory.close();
    arena.close();
  }

  @Benchmark
  public void read() {
    if (berth) {
      buffer.read(0, host);
    } else {
      host.copyFrom(segment);
    }
  }

  @Benchmark
  public void write() {
    if (berth) {
      buffer.write(0, host);
    } else {
      segment.copyFrom(host);
    }
  }

  @Benchmark
  public void fill() {
    if (berth) {
      buffer.fill((byte) 2);
    } else {
      segment.fill((byte) 2);
    }
  }

  @Benchmark
  public void copy() {
    if (berth) {
      buffer.copyTo(otherBuffer);
    } else {
      otherSegment.copyFrom(segment);
    }
  }
}
