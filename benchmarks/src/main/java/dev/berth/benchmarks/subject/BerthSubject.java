package dev.berth.benchmarks.subject;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import java.util.OptionalLong;
import java.util.function.Function;

/** One pool, through the public API. */
public final class BerthSubject implements Subject {
  private final MemoryManager memory;
  private final Pool pool;
  private final Allocator allocator;

  BerthSubject(PoolSpec spec) {
    this(MemoryManager.open(), spec);
  }

  /** Creates a pool in a manager, which it closes with itself. */
  public BerthSubject(MemoryManager memory, PoolSpec spec) {
    this(memory, spec, pool -> pool);
  }

  private BerthSubject(MemoryManager memory, PoolSpec spec, Function<Pool, Allocator> choice) {
    this.memory = memory;
    this.pool = memory.createPool(spec);
    this.allocator = choice.apply(pool);
  }

  /** Allocates on an account below the pool's, as an OSGi consumer or a Spark task does. */
  static Subject throughChild(PoolSpec spec) {
    return new BerthSubject(
        MemoryManager.open(), spec, pool -> pool.child("child", Allocator.UNLIMITED));
  }

  @Override
  public Slots slots(int count) {
    Buffer[] buffers = new Buffer[count];
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        buffers[slot] = allocator.allocate(size);
      }

      @Override
      public void release(int slot) {
        buffers[slot].close();
      }

      @Override
      public long address(int slot) {
        try (Pin pin = buffers[slot].pin()) {
          return pin.address();
        }
      }
    };
  }

  @Override
  public OptionalLong heldBytes() {
    return OptionalLong.of(pool.stats().reservedBytes());
  }

  @Override
  public void close() {
    memory.close();
  }
}
