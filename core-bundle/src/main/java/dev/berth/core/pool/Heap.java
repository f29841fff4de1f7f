package dev.berth.core.pool;

import dev.berth.core.device.Generation;
import dev.berth.core.lock.BurstLock;
import dev.berth.core.plugin.Plugin;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool's memory on one generation of a device, placed by one registration of a strategy.
 * Thread-safe: its lock guards the placer, the meter and the table of extents.
 *
 * <p>A heap that is <em>winding down</em> keeps no idle memory, and closes when its last block
 * leaves. A <em>sealed</em> one, besides, places nothing more.
 */
public final class Heap {
  /** How much a heap that is winding down lets become idle before it gives memory back. */
  private static final long TRIM_STEP = 32L << 20;

  private final PoolCore pool;
  private final Generation generation;
  private final Plugin strategy;
  private final Settings settings;
  private final @Nullable Thread soleUser;
  private final BurstLock lock = new BurstLock();
  private final Meter meter;
  private final Placement placement;
  private final SmallCache cache;
  private final Quarantine quarantine = new Quarantine();
  private final long largestCached;
  private final long largestUnzeroed;
  private final long leastAlignment;
  private final boolean zeroes;
  private volatile boolean windingDown;
  private volatile boolean sealed;
  private volatile long graceEnd;
  private volatile @Nullable Thread rearranger;
  private boolean closed;
  private long freedSinceTrim;

  /** Opens a heap, which takes over one hold on the generation. */
  Heap(PoolCore pool, Generation generation, Plugin strategy, Settings settings) {
    this.pool = pool;
    this.generation = generation;
    this.strategy = strategy;
    this.settings = settings;
    this.soleUser = pool.soleUser();
    this.meter = new Meter(pool, generation, settings.spec().options());
    this.placement = new Placement(this, strategy, meter);
    this.cache = new SmallCache(pool.ledger());
    this.largestCached = settings.caches() && habits().allowsCaching() ? SizeClass.LARGEST_SIZE : 0;
    this.leastAlignment = meter.alignment();
    this.zeroes = settings.zeroes() || habits().needsZeroing();
    this.largestUnzeroed = zeroes ? 0 : largestCached;
  }

  /** Returns its device. */
  public Generation generation() {
    return generation;
  }

  /** Returns its strategy. */
  public Plugin strategy() {
    return strategy;
  }

  /** Returns what its placer says about itself. */
  public Habits habits() {
    return placement.habits();
  }

  /** Returns its released blocks that wait for fences. */
  public Quarantine quarantine() {
    return quarantine;
  }

  /** Returns whether it places nothing more. */
  public boolean isSealed() {
    return sealed;
  }

  /** Returns a number that is odd, and stays the same, while one call to the placer lasts. */
  public int turn() {
    return lock.turn();
  }

  /** Returns whether it is neither sealed nor being rearranged by another thread. */
  public boolean takesRequests() {
    Thread only = rearranger;
    return !sealed && (only == null || only.equals(Thread.currentThread()));
  }

  /**
   * Runs work under the device's recovery lock. Meanwhile the heap places nothing for other
   * threads, which could take the room that is made, or that parked buffers must return to.
   */
  public <T extends @Nullable Object> T exclusively(Supplier<T> work) {
    generation.recoveryLock().lock();
    Thread outer = rearranger;
    rearranger = Thread.currentThread();
    try {
      return work.get();
    } finally {
      rearranger = outer;
      generation.recoveryLock().unlock();
    }
  }

  /** Lets the heap hold that much even if its cap is lower, until this is called with 0. */
  public void allowUpTo(long bytes) {
    lock();
    meter.allowUpTo(bytes);
    unlock();
  }

  /** Returns an extent for each buffer of the demand, or null if it has no room for the caller. */
  public @Nullable List<Extent> place(Demand demand) {
    lock();
    try {
      return takesRequests() && !meter.isOverCap() ? placement.place(demand) : null;
    } finally {
      unlock();
    }
  }

  /** Like {@link #place(Demand)}, but gives up only after flushing and giving idle memory back. */
  public @Nullable List<Extent> placeTrimming(Demand demand) {
    List<Extent> placed = place(demand);
    if (placed == null) {
      flush();
      placed = place(demand);
    }
    while (placed == null && takesRequests() && trim(demand.span()) > 0) {
      placed = place(demand);
    }
    return placed;
  }

  /** Returns whether it holds blocks or memory that only {@link #tidy()} or a sweep would free. */
  public boolean needsTidying() {
    return quarantine.bytes() > 0 || (windingDown && placement.isEmpty());
  }

  /** Frees what is cached, and what has waited for fences that have now passed. */
  public void flush() {
    cache.flush();
    quarantine.sweep();
  }

  /** Flushes, gives up to about so many idle bytes back, and returns how many it was. */
  public long trim(long bytes) {
    flush();
    lock();
    try {
      long before = meter.reservedBytes();
      if (!closed) {
        meter.payDebts();
        placement.trim(bytes);
      }
      return before - meter.reservedBytes();
    } finally {
      unlock();
    }
  }

  /** Returns the bytes held from the device. */
  public long reservedBytes() {
    return locked(meter::reservedBytes);
  }

  /** Returns its blocks, in no order. */
  public List<Extent> extents() {
    return locked(placement::extents);
  }

  /** Returns the memory held and the blocks in it, at one moment. */
  public List<Area> areas() {
    Supplier<List<Area>> layout =
        locked(
            () -> {
              List<Area> areas = closed ? List.of() : meter.areas();
              List<Extent> extents = placement.extents();
              return () -> Area.fill(areas, extents);
            });
    return layout.get();
  }

  /** Gives back all that is idle in a heap that is winding down, and closes it if it is empty. */
  public void tidy() {
    if (windingDown) {
      trim(Long.MAX_VALUE);
      if (locked(this::closeIfEmpty)) {
        depart();
      }
    }
  }

  /** Places one block, or returns null if there is no room for the caller. */
  @Nullable Extent place(long size, long alignment) {
    quarantine.sweepOldest();
    lock();
    try {
      return takesRequests() && !meter.isOverCap() ? placement.place(size, alignment) : null;
    } finally {
      unlock();
    }
  }

  void free(Extent extent) {
    boolean last = false;
    lock();
    try {
      placement.free(extent);
      if (windingDown) {
        last = closeIfEmpty();
        freedSinceTrim += extent.size();
        if (!last && freedSinceTrim >= TRIM_STEP) {
          freedSinceTrim = 0;
          placement.trim(Long.MAX_VALUE);
        }
      }
    } finally {
      unlock();
    }
    if (last) {
      depart();
    }
  }

  boolean isCacheable(long size, long alignment) {
    return size > 0 && size <= largestCached && alignment <= leastAlignment;
  }

  /** Like {@link #isCacheable} and not {@link #zeroes}, in one comparison. */
  boolean servesUnzeroed(long size) {
    return Long.compareUnsigned(size - 1, largestUnzeroed) < 0;
  }

  SmallCache cache() {
    return cache;
  }

  boolean zeroes() {
    return zeroes;
  }

  Settings settings() {
    return settings;
  }

  long graceEnd() {
    return graceEnd;
  }

  /** Never blocks; {@link #tidy()} does the work. */
  void windDown() {
    cache.seal();
    windingDown = true;
  }

  /** Never blocks. Its buffers leave at {@code graceEnd} at the latest. */
  void seal(long graceEnd) {
    this.graceEnd = graceEnd;
    windDown();
    sealed = true;
  }

  private boolean closeIfEmpty() {
    if (closed || !placement.isEmpty()) {
      return false;
    }
    closed = true;
    sealed = true;
    placement.close();
    meter.close();
    return true;
  }

  private void depart() {
    pool.heaps().forget(this);
    generation.drop();
  }

  private <T> T locked(Supplier<T> work) {
    lock();
    try {
      return work.get();
    } finally {
      unlock();
    }
  }

  /** Others touch a confined pool's heap only after its thread has ended. */
  private void lock() {
    if (!Thread.currentThread().equals(soleUser)) {
      lock.lock();
    }
  }

  private void unlock() {
    if (!Thread.currentThread().equals(soleUser)) {
      lock.unlock();
    }
  }
}
