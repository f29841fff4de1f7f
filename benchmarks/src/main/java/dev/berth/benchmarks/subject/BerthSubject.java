package dev.berth.benchmarks.subject;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import java.util.OptionalLong;

/** One pool, through the public API. */
public final class BerthSubject implements Subject {
  private final MemoryManager memory;
  private final Pool pool;

  BerthSubject(PoolSpec spec) {
    this(MemoryManager.open(), spec);
  }

  /** Creates a pool in a manager, which it closes with itself. */
  public BerthSubject(MemoryManager memory, PoolSpec spec) {
    this.memory = memory;
    this.pool = memory.createPool(spec);
  }

  @Override
  public Slots slots(int count) {
    Buffer[] buffers = new Buffer[count];
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        buffers[slot] = pool.allocate(size);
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
