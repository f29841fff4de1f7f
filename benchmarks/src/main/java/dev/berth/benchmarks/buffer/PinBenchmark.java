package dev.berth.benchmarks.buffer;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.PoolSpec;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Pin and unpin, in each of the three forms. No peer has them. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class PinBenchmark {
  private MemoryManager memory;
  private Buffer buffer;

  @Setup
  public void open() {
    memory = MemoryManager.open();
    buffer = memory.createPool(PoolSpec.named("benchmark")).allocate(4096);
  }

  @TearDown
  public void close() {
    buffer.close();
    memory.close();
  }

  @Benchmark
  public long berthAddress() {
    try (Pin pin = buffer.pin()) {
      return pin.address();
    }
  }

  @Benchmark
  public byte berthSegment() {
    try (Pin pin = buffer.pin()) {
      return pin.segment().get(JAVA_BYTE, 0);
    }
  }

  @Benchmark
  public byte berthSharedSegment() {
    try (Pin pin = buffer.pinShared()) {
      return pin.segment().get(JAVA_BYTE, 0);
    }
  }
}
