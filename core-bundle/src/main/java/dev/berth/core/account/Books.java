package dev.berth.core.account;

import dev.berth.Allocator;
import dev.berth.AllocatorStats;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One account's figures, with an exact limit and an exact peak but no shared counter. Thread-safe.
 *
 * <p>The room between the live bytes and the lower of peak and limit is handed out as credit to
 * {@link Lane}s. A charge that its lane can pay breaks neither record nor limit, and touches
 * nothing shared. Any other stops all lanes and settles the books, which a warm account needs only
 * when room has to pass from one thread to another.
 */
final class Books {
  /** A power of two, about twice the number of processors. */
  static final int MOST_LANES =
      Math.min(64, Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors() - 1));

  private final AtomicLong unleasedIds = new AtomicLong(1);

  /** Each thread's lane, modulo their number. Races only make a thread change lanes. */
  private final byte[] laneOfThread = new byte[Lane.THREAD_SLOTS];

  /** Doubles, up to {@link #MOST_LANES}, when a thread finds none free. Written under this. */
  private volatile Lane[] lanes;

  private volatile long limit;

  /** The live bytes plus the credit of all lanes. Written under this. */
  private volatile long granted;

  /** Guarded by this. */
  private long peak;

  /** The charges whose requests were refused after all. Guarded by this. */
  private long retracted;

  /** Opens empty books with so many lanes at first, which is a power of two. */
  Books(long limit, int laneCount) {
    Lane[] first = new Lane[laneCount];
    Arrays.setAll(first, index -> new Lane(index, unleasedIds));
    for (int slot = 0; slot < laneOfThread.length; slot++) {
      laneOfThread[slot] = (byte) slot;
    }
    this.lanes = first;
    this.limit = limit;
  }

  /** Returns the lanes by index. */
  List<Lane> lanes() {
    return List.of(lanes);
  }

  /** Locks and returns the calling thread's lane. */
  Lane enter() {
    Lane lane = ownLane();
    return lane.tryLock() || lane.lockAfterVisitor() ? lane : changeLane(lane);
  }

  /** Charges one buffer and returns the lane that paid, locked; or null if the limit refuses. */
  @Nullable Lane charge(long size) {
    Lane lane = enter();
    if (lane.tryCharge(size)) {
      return lane;
    }
    lane.unlock();
    return settle(lane, size);
  }

  /** Takes one buffer off the books. */
  void credit(long size) {
    Lane lane = enter();
    lane.credit(size);
    lane.unlock();
  }

  /** Leaves a charge that has been credited again out of the count of allocations. */
  synchronized void retract() {
    retracted++;
  }

  /** Returns whether the limit would have allowed such a charge a moment ago. */
  boolean allows(long size) {
    long cap = limit;
    return cap == Allocator.UNLIMITED
        || ownLane().seemsToCover(size)
        || size <= cap - granted
        || size <= cap - stats("").liveBytes();
  }

  synchronized AllocatorStats stats(String name) {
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
    return new Figures(name, live, peak, charges - releases, charges - retracted, limit);
  }

  synchronized void setLimit(long limit) {
    stopLanes();
    this.limit = limit;
    recallCredit();
    resumeLanes();
  }

  private Lane ownLane() {
    Lane[] all = lanes;
    return all[laneOfThread[Lane.threadSlot()] & (all.length - 1)];
  }

  private Lane changeLane(Lane busy) {
    Lane[] all = lanes;
    for (int step = 1; step < all.length; step++) {
      Lane lane = all[(busy.index() + step) % all.length];
      if (!lane.isHeld() && lane.tryLock()) {
        laneOfThread[Lane.threadSlot()] = (byte) lane.index();
        return lane;
      }
    }
    if (all.length < MOST_LANES) {
      widen(all.length);
      return changeLane(busy);
    }
    busy.lock();
    return busy;
  }

  /** Doubles the lanes, unless another thread just has. */
  private synchronized void widen(int count) {
    if (lanes.length == count) {
      Lane[] wider = Arrays.copyOf(lanes, 2 * count);
      for (int index = count; index < wider.length; index++) {
        wider[index] = new Lane(index, unleasedIds);
        wider[index].frozen = wider[0].frozen;
      }
      lanes = wider;
    }
  }

  /** Makes a charge that its lane cannot pay, and answers like {@link #charge}. */
  private synchronized @Nullable Lane settle(Lane lane, long size) {
    stopLanes();
    recallCredit();
    if (size > limit - granted) {
      resumeLanes();
      return null;
    }
    granted = granted + size;
    peak = Math.max(peak, granted);
    lane.charges++;
    shareRoom();
    for (Lane other : lanes) {
      if (!other.equals(lane)) {
        other.unlock();
      }
    }
    return lane;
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

  private record Figures(
      String name,
      long liveBytes,
      long peakLiveBytes,
      long liveBuffers,
      long allocations,
      long limit)
      implements AllocatorStats {}
}
