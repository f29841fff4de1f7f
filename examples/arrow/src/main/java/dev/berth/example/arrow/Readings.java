package dev.berth.example.arrow;

import dev.berth.Allocator;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Sizes;
import dev.berth.arrow.ArrowAllocators;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.Float8Vector;

/** Two queries share a pool. Each has a limit, and the one that passes it is told why. */
public final class Readings {
  private Readings() {}

  /** Prints what became of each query. */
  public static void main(String[] args) {
    run(System.out::println);
  }

  static void run(Consumer<String> out) {
    try (MemoryManager memory = MemoryManager.open()) {
      Pool pool = memory.createPool(PoolSpec.named("engine"));
      out.accept(query(pool, "hourly", 100_000));
      out.accept(query(pool, "yearly", 10_000_000));
      out.accept("live at the end: " + Sizes.format(pool.stats().liveBytes()));
    }
  }

  private static String query(Pool pool, String name, int rows) {
    try (Allocator account = pool.child(name, 16 << 20);
        BufferAllocator arrow = ArrowAllocators.over(account);
        Float8Vector readings = new Float8Vector("celsius", arrow)) {
      for (int row = 0; row < rows; row++) {
        readings.setSafe(row, row % 41);
      }
      readings.setValueCount(rows);
      return "%s: %d rows in %s"
          .formatted(name, readings.getValueCount(), Sizes.format(account.stats().liveBytes()));
    } catch (OutOfMemoryException refusal) {
      return name + ": " + refusal.getMessage();
    }
  }
}
