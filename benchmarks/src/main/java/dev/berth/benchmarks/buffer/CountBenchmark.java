package dev.berth.benchmarks.buffer;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.PoolSpec;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.RootAllocator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Retain and release. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class CountBenchmark {
  private static final int SIZE = 4096;

  private MemoryManager memory;
  private Buffer berth;
  private ByteBuf netty;
  private RootAllocator arrowAllocator;
  private ArrowBuf arrow;

  @Setup
  public void open() {
    memory = MemoryManager.open();
    berth = memory.createPool(PoolSpec.named("benchmark")).allocate(SIZE);
    netty = ByteBufAllocator.DEFAULT.directBuffer(SIZE);
    System.setProperty("arrow.allocation.manager.type", "Unsafe");
    arrowAllocator = new RootAllocator();
    arrow = arrowAllocator.buffer(SIZE);
  }

  @TearDown
  public void close() {
    berth.close();
    memory.close();
    netty.release();
    arrow.close();
    arrowAllocator.close();
  }

  @Benchmark
  public boolean berth() {
    return berth.retain().release();
  }

  @Benchmark
  public boolean netty() {
    return netty.retain().release();
  }

  @Benchmark
  public boolean arrow() {
    arrow.getReferenceManager().retain();
    return arrow.getReferenceManager().release();
  }
}
