package dev.berth.example.consumer.osgi;

import dev.berth.Buffer;
import dev.berth.Pool;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Looks squares up in a table on a device. It knows no device bundle, so it stays active, with its
 * table intact, while one is replaced. Any thread may call it.
 */
@Component(immediate = true)
public final class SquareTable implements IntToLongFunction {
  private static final int ENTRIES = 1 << 16;

  private final Buffer table;

  /** Fills the table. It counts against this bundle's own account in the pool. */
  @Activate
  public SquareTable(
      @Reference(name = "pool", target = "(dev.berth.pool.name=default)") Pool pool) {
    long[] squares = LongStream.range(0, ENTRIES).map(n -> n * n).toArray();
    table = pool.allocate((long) ENTRIES * Long.BYTES);
    table.write(0, MemorySegment.ofArray(squares));
  }

  @Override
  public long applyAsLong(int n) {
    long[] square = new long[1];
    table.read((long) n * Long.BYTES, MemorySegment.ofArray(square));
    return square[0];
  }

  @Deactivate
  void close() {
    table.release();
  }
}
