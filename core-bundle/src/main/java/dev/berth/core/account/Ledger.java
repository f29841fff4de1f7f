package dev.berth.core.account;

import dev.berth.Allocator;
import dev.berth.AllocatorStats;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A pool's own account, which keeps an exact limit and an exact peak without a shared counter.
 *
 * <p>The room between the live bytes and the lower of peak and limit is handed out as credit to
 * {@link Lane}s. A charge that its lane can pay breaks neither record nor limit, and touches
 * nothing shared. Any other stops all lanes and settles the books, which a warm pool needs only
 * when room has to pass from one thread to another.
 */
public final class Ledger extends Account {
  /** The number of values of {@link #threadSlot()}. */
  public static final int THREAD_SLOTS = 256;

  private static final int MOST_LANES = 64;

  private final Lane[] lanes;

  /** The lane of each thread id, modulo the length. Races only make a thread change lanes. */
  private final byte[] laneOfThread = new byte[THREAD_SLOTS];

  private volatile long limit;

  /** The live bytes plus the credit of all lanes. Written under this. */
  private volatile long granted;

  /** Written under this. */
  private volatile long peak;

  /** Opens the books of a pool. */
  public Ledger(String pool, long limit) {
    super(pool);
    this.limit = limit;
    int processors = Runtime.getRuntime().availableProcessors();
    this.lanes = new Lane[Math.min(MOST_LANES, Integer.highestOneBit(4 * processors - 1))];
    AtomicLong ids = new AtomicLong(1);
    Arrays.setAll(lanes, index -> new Lane(index, ids));
    for (int slot = 0; slot < THREAD_SLOTS; slot++) {
      laneOfThread[slot] = (byte) (slot % lanes.length);
    }
  }

  /** Returns the lanes by index. */
  public List<Lane> lanes() {
    return List.of(lanes);
  }

  /** Locks and returns the calling thread's lane. */
  public Lane enter() {
    int slot = threadSlot();
    Lane lane = lanes[laneOfThread[slot]];
    return lane.tryLock() || lane.lockAfterVisitor() ? lane : changeLane(slot, lane);
  }

  /** Charges one buffer and returns its id, or returns 0 if that would pass the limit. */
  public long charge(long size) {
    Lane lane = enter();
    long id = lane.tryCharge(size) ? lane.latestId() : 0;
    lane.unlock();
    return id != 0 ? id : settle(lane, size);
  }

  /** Takes one buffer off the books. */
  public void credit(long size) {
    Lane lane = enter();
    lane.credit(size);
    lane.unlock();
  }

  @Override
  public @Nullable Account obstacleTo(long size) {
    long cap = limit;
    if (cap == Allocator.UNLIMITED || lanes[laneOfThread[threadSlot()]].seemsToCover(size)) {
      return null;
    }
    return size > cap - granted && size > cap - stats().liveBytes() ? this : null;
  }

  @Override
  public synchronized AllocatorStats stats() {
    long live = granted;
    long charges = 0;
    long releases = 0;
    stopLanes();
    for (Lane lane : lanes) {
      live -= lane.credit;
      charges += lane.charges;
      releases += lane.releases;
    }
    resumeLanes();
    return new Figures(path(), live, peak, charges - releases, charges, limit);
  }

  @Override
  public synchronized void setLimit(long limit) {
    this.limit = checkedLimit(limit);
    stopLanes();
    recallCredit();
    resumeLanes();
  }

  @Override
  public boolean isWithin(Account other) {
    return equals(other);
  }

  /** Returns the calling thread's place in a table that is shared by all threads. */
  public static int threadSlot() {
    return (int) Thread.currentThread().threadId() & (THREAD_SLOTS - 1);
  }

  private Lane changeLane(int slot, Lane busy) {
    for (int step = 1; step < lanes.length; step++) {
      Lane lane = lanes[(busy.index() + step) % lanes.length];
      if (!lane.isHeld() && lane.tryLock()) {
        laneOfThread[slot] = (byte) lane.index();
        return lane;
      }
    }
    busy.lock();
    return busy;
  }

  /** Makes a charge that its lane cannot pay, if the limit allows it. */
  private synchronized long settle(Lane lane, long size) {
    stopLanes();
    recallCredit();
    long id = 0;
    if (size <= limit - granted) {
      granted = granted + size;
      peak = Math.max(peak, granted);
      lane.charges++;
      id = lane.latestId();
      shareRoom();
    }
    resumeLanes();
    return id;
  }

  /** Hands out the room in equal shares to the lanes that have charged since the last time. */
  private synchronized void shareRoom() {
    int active = 0;
    for (Lane lane : lanes) {
      active += lane.charges == lane.chargesAtLastShare ? 0 : 1;
    }
    long share = (Math.min(peak, limit) - granted) / active;
    granted = granted + share * active;
    for (Lane lane : lanes) {
      lane.credit = lane.charges == lane.chargesAtLastShare ? 0 : share;
      lane.chargesAtLastShare = lane.charges;
    }
  }

  private void recallCredit() {
    long live = granted;
    for (Lane lane : lanes) {
      live -= lane.credit;
      lane.credit = 0;
    }
    granted = live;
    for (Lane lane : lanes) {
      lane.frozen = live > limit ? Long.MAX_VALUE : 0;
    }
  }

  private void stopLanes() {
    int stopped = 0;
    try {
      for (; stopped < lanes.length; stopped++) {
        lanes[stopped].lock();
      }
    } catch (OutOfMemoryError e) { // Waiting for a lane allocates.
      resume(stopped);
      throw e;
    }
  }

  private void resumeLanes() {
    resume(lanes.length);
  }

  private void resume(int stopped) {
    for (int index = 0; index < stopped; index++) {
      lanes[index].unlock();
    }
  }
}
