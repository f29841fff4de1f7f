package dev.berth.stress.race;

import dev.berth.Buffer;
import dev.berth.DeviceInfo.Reach;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import dev.berth.pools.ExpandableStrategy;
import dev.berth.stress.device.Faults;
import dev.berth.stress.device.StrictDevice;
import java.util.List;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A pool of its own for one race, with enough blocks cached that other threads take some over. */
final class WarmPool {
  private static final int SIZE = 64;
  private static final int CACHED_BLOCKS = 40;
  private static final Logger LOG = Logger.getLogger("dev.berth");
  private static final StrictDevice DEVICE =
      new StrictDevice(
          new StrictDevice.Model("gpu:0", 1L << 30, SIZE, Reach.NONE, false), new Faults());
  private static final MemoryManager MEMORY =
      Admin.of(ManagerSpec.empty().open())
          .isolate(ManagerSpec.empty().with(DEVICE).with(new ExpandableStrategy()));

  static {
    // Closing a pool with a buffer out is reported, and here that is the point.
    LOG.setLevel(Level.SEVERE);
  }

  private final Pool pool =
      MEMORY.createPool(
          PoolSpec.named(UUID.randomUUID().toString())
              .on(DEVICE.name())
              .maxReserved(2 * CACHED_BLOCKS * SIZE));
  private final PoolCore core;

  WarmPool() {
    List<Buffer> buffers = Stream.generate(this::allocate).limit(CACHED_BLOCKS).toList();
    core = (PoolCore) ((BufferHandle) buffers.getFirst()).allocation().home();
    buffers.forEach(Buffer::close);
  }

  Buffer allocate() {
    return pool.allocate(SIZE);
  }

  String useOne() {
    try (Buffer buffer = allocate()) {
      buffer.fill((byte) 1);
      return "served";
    }
  }

  /** Seals the heap as a swap does, and flushes once, with no background round to try again. */
  void drain() {
    core.heaps().shutDown();
    core.heaps().all().forEach(Heap::tidy);
  }

  void close() {
    pool.close();
  }

  /** Says what the pool still holds, and closes it. */
  String leftovers() {
    long reserved = pool.stats().reservedBytes();
    int heaps = core.heaps().all().size();
    pool.close();
    if (!DEVICE.breaches().isEmpty()) {
      return DEVICE.breaches().getFirst();
    }
    return reserved == 0 && heaps == 0 ? "nothing" : reserved + " bytes in " + heaps + " heaps";
  }
}
