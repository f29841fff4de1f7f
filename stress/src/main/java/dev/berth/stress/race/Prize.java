package dev.berth.stress.race;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.device.HostAllowance;
import dev.berth.core.move.Claim;
import dev.berth.core.move.Mover;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.spill.SpillStore;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;

/**
 * The buffer that two threads race for. It is a real one in a shared pool, on an account of its
 * own, whose books show a free that is lost or doubled.
 */
final class Prize {
  private static final long OWN = 1;
  private static final long FOREIGN = 2;
  private static final long WRITTEN = 3;
  private static final Pool POOL = MemoryManager.open().createPool(PoolSpec.named("races"));

  private final Allocator account = POOL.child("prize", Allocator.UNLIMITED);
  final BufferHandle buffer = (BufferHandle) holding(OWN, account.allocate(Long.BYTES));

  /** Returns what a use of a handle gives, or "refused" if the handle is dead. */
  static String attempt(Supplier<String> use) {
    try {
      return use.get();
    } catch (IllegalStateException dead) {
      return "refused";
    }
  }

  /** Says whose bytes these are. */
  private static String contents(MemorySegment bytes) {
    long value = bytes.get(JAVA_LONG, 0);
    return value == OWN ? "own" : value == WRITTEN ? "written" : "foreign";
  }

  static MemorySegment written() {
    return MemorySegment.ofArray(new long[] {WRITTEN});
  }

  String read() {
    MemorySegment bytes = MemorySegment.ofArray(new long[1]);
    buffer.read(0, bytes);
    return contents(bytes);
  }

  String release() {
    return buffer.release() ? "last" : "not last";
  }

  String retainAndRead() {
    try (Buffer _ = buffer.retain()) {
      return read();
    }
  }

  String pinAndRead() {
    try (Pin pin = buffer.pin()) {
      return contents(pin.segment());
    }
  }

  /** Allocates and overwrites the block that this thread freed last, if it freed one. */
  Buffer successor() {
    return holding(FOREIGN, account.allocate(Long.BYTES));
  }

  /** Moves this buffer alone, by the mechanism that swaps, spills and defragmenting share. */
  String move() {
    PoolCore core = (PoolCore) buffer.allocation().home();
    Mover mover = new Mover(core, new SpillStore(core, new HostAllowance(0)));
    Heap heap = core.heaps().await(true);
    try (Claim claim = Claim.tryIn(heap, buffer.allocation())) {
      return claim != null && mover.tryMove(claim, heap) ? "moved" : "skipped";
    }
  }

  /** Closes the account, and says how many buffers were left on its books. */
  String books() {
    long live = account.stats().liveBuffers();
    account.close();
    return live + " live";
  }

  private static Buffer holding(long value, Buffer buffer) {
    buffer.write(0, MemorySegment.ofArray(new long[] {value}));
    return buffer;
  }
}
