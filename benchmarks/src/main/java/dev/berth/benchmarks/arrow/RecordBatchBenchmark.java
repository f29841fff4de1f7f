package dev.berth.benchmarks.arrow;

import dev.berth.MemoryManager;
import dev.berth.PoolSpec;
import dev.berth.arrow.ArrowAllocators;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Builds a record batch of eight columns by copying decoded values into it, and drops it. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@State(Scope.Thread)
public class RecordBatchBenchmark {
  private static final int COLUMNS = 8;

  /**
   * The last rounds sizes as Berth's bridge does, to show how much of a difference is due to that.
   */
  @Param({"berth", "arrow-netty", "arrow-unsafe", "arrow-unsafe-tight"})
  public String subject;

  @Param({"1024", "65536", "1048576"})
  public int rows;

  private MemoryManager memory;
  private BufferAllocator allocator;
  private ArrowBuf decoded;

  @Setup
  public void open() {
    // Arrow chooses its own backend once in each JVM, and JMH forks one for each subject.
    System.setProperty(
        "arrow.allocation.manager.type", subject.equals("arrow-netty") ? "Netty" : "Unsafe");
    memory = MemoryManager.open();
    BufferAllocator berth = ArrowAllocators.over(memory.createPool(PoolSpec.named("batches")));
    allocator =
        switch (subject) {
          case "berth" -> berth;
          case "arrow-unsafe-tight" ->
              new RootAllocator(AllocationListener.NOOP, Long.MAX_VALUE, berth.getRoundingPolicy());
          default -> new RootAllocator();
        };
    decoded = allocator.buffer((long) rows * Long.BYTES);
    for (long row = 0; row < rows; row++) {
      decoded.setLong(row * Long.BYTES, row);
    }
  }

  @TearDown
  public void close() {
    decoded.close();
    allocator.close();
    memory.close();
  }

  @Benchmark
  public long buildAndDrop() {
    List<FieldVector> columns = new ArrayList<>();
    for (int i = 0; i < COLUMNS; i++) {
      BigIntVector column = new BigIntVector("column", allocator);
      column.allocateNew(rows);
      column.getValidityBuffer().setOne(0L, rows / Byte.SIZE);
      column.getDataBuffer().setBytes(0, decoded, 0, (long) rows * Long.BYTES);
      columns.add(column);
    }
    try (VectorSchemaRoot batch = new VectorSchemaRoot(columns)) {
      batch.setRowCount(rows);
      return ((BigIntVector) batch.getVector(COLUMNS - 1)).get(rows - 1);
    }
  }
}
