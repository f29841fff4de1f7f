package dev.berth.benchmarks.buffer;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.MoveReport;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.ManagerSpec;
import dev.berth.cpu.CpuDevice;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Ways of moving 128 buffers of 1 MiB that lie in every second place of a full pool, beside a plain
 * copy of as many bytes into fresh memory.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@State(Scope.Thread)
public class MoveBenchmark {
  private static final long MIB = 1 << 20;
  private static final int BUFFERS = 128;

  private MemoryManager memory;
  private Pool pool;
  private Arena arena;
  private MemorySegment plain;

  @Setup
  public void open() {
    memory = ManagerSpec.discovering().with(new SecondCpu()).open();
    arena = Arena.ofShared();
    plain = arena.allocate(BUFFERS * MIB).fill((byte) 1);
  }

  @Setup(Level.Invocation)
  public void fragment() {
    pool =
        memory.createPool(
            PoolSpec.named("benchmark").on("cpu:0", "cpu:1").maxReserved(2 * BUFFERS * MIB));
    List<Buffer> gaps = new ArrayList<>();
    for (int i = 0; i < BUFFERS; i++) {
      pool.allocate(MIB).fill((byte) 1);
      gaps.add(pool.allocate(MIB));
    }
    gaps.forEach(Buffer::close);
  }

  @TearDown(Level.Invocation)
  public void clear() {
    pool.clear();
    pool.close();
  }

  @TearDown
  public void close() {
    memory.close();
    arena.close();
  }

  @Benchmark
  public MoveReport berthAcrossDevices() {
    return pool.moveTo("cpu:1");
  }

  @Benchmark
  public MoveReport berthDefragment() {
    return pool.defragment();
  }

  /** A request for all that is free, which half of the buffers must make way for. */
  @Benchmark
  public Buffer berthMakeRoom() {
    return pool.allocate(BUFFERS * MIB);
  }

  @Benchmark
  public void segmentCopy() {
    try (Arena fresh = Arena.ofConfined()) {
      fresh.allocateFrom(JAVA_BYTE, plain, JAVA_BYTE, 0, plain.byteSize());
    }
  }

  private static final class SecondCpu implements Device {
    @Override
    public String name() {
      return "cpu:1";
    }

    @Override
    public DeviceAllocator open(DeviceContext context) {
      return new CpuDevice().open(context);
    }
  }
}
