package dev.berth.core.recovery;

import dev.berth.DeviceInfo;
import dev.berth.MoveReport;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.PressureListener;
import dev.berth.core.account.Account;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.device.Generation;
import dev.berth.core.move.Evacuator;
import dev.berth.core.move.Mover;
import dev.berth.core.move.Reconciler;
import dev.berth.core.move.Tally;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.Keeper;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.report.Log;
import dev.berth.core.spill.SpillStore;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Everything that moves one pool's buffers, behind the pool's {@link Keeper}. Thread-safe. */
public final class Steward implements Keeper {
  /** Bound while a pressure listener runs, so that its own allocations do not call it again. */
  private static final ScopedValue<Boolean> RELIEVING = ScopedValue.newInstance();

  private final PoolCore pool;
  private final Neighbours neighbours;
  private final Mover mover;
  private final Evacuator evacuator;
  private final Reconciler reconciler;
  private final Defragmenter defragmenter;
  private final Ladder ladder;
  private final Restorer restorer;
  private final Explainer explainer;

  private record Shortage(String pool, DeviceInfo device, long requestedBytes)
      implements PressureListener.Pressure {}

  /** Creates the steward of a pool. */
  public Steward(PoolCore pool, Neighbours neighbours, SpillStore spillStore) {
    this.pool = pool;
    this.neighbours = neighbours;
    this.mover = new Mover(pool, spillStore);
    this.evacuator = new Evacuator(pool, mover);
    this.reconciler = new Reconciler(pool, evacuator);
    this.defragmenter = new Defragmenter(pool, mover);
    this.ladder = new Ladder(pool, neighbours, mover, defragmenter);
    this.restorer = new Restorer(ladder, mover);
    this.explainer = new Explainer(pool);
  }

  @Override
  public List<Extent> makeRoom(Demand demand, Account account, boolean failFast) {
    List<Extent> placed = new ArrayList<>();
    persist(
        account,
        failFast,
        heap -> {
          placed.addAll(
              Objects.requireNonNullElse(ladder.climb(heap, demand, failFast), List.of()));
          return placed.isEmpty() ? demand : null;
        });
    return placed;
  }

  @Override
  public void pinResident(List<BufferHandle> buffers) {
    if (!Restorer.tryPinInPlace(buffers)) {
      persist(
          buffers.getFirst().allocation().account(), false, heap -> restorer.tryPin(heap, buffers));
    }
  }

  @Override
  public OutOfDeviceMemoryException overLimit(Account account, Account obstacle, long size) {
    return explainer.overLimit(account, obstacle, size);
  }

  @Override
  public void settle(Allocation allocation) {
    if (allocation.isSpilled()) {
      restorer.giveWay();
    } else {
      evacuator.settle(allocation);
    }
  }

  @Override
  public void wake() {
    reconciler.wake();
  }

  @Override
  public void doChores() {
    reconciler.round();
  }

  /** After the pool's shutdown: waits a moment for its background thread to end. */
  public void stop(Duration patience) throws InterruptedException {
    reconciler.stop(patience);
  }

  /** Places the unpinned buffers anew, in order of creation. */
  public MoveReport defragment() {
    Heap heap = pool.heaps().await(false);
    return heap.exclusively(() -> defragmenter.compact(heap));
  }

  /** Spills unpinned buffers until that makes so many bytes. */
  public MoveReport spill(long bytes) {
    Tally tally = new Tally();
    for (Heap heap : pool.heaps().all()) {
      Evictor evictor = new Evictor(heap, mover, tally);
      for (boolean more = true; more && tally.movedBytes() < bytes; ) {
        more = evictor.evictOne();
      }
    }
    pool.trim();
    return tally;
  }

  /** Makes an active device the pool's first choice, and moves the buffers there on this thread. */
  public MoveReport moveTo(Generation device) {
    List<Allocation> elsewhere =
        pool.roster().all().stream().filter(buffer -> isResidentOffOf(buffer, device)).toList();
    long bytes = elsewhere.stream().mapToLong(Allocation::size).sum();
    requireRoom(device, bytes);
    try {
      pool.prefer(device.name());
      evacuator.round(
          failure -> {
            throw failure;
          });
    } finally {
      reconciler.wake();
    }
    return Tally.of(
        elsewhere,
        buffer -> buffer.settledStorage() instanceof Extent at && at.generation().equals(device));
  }

  private static boolean isResidentOffOf(Allocation buffer, Generation device) {
    return buffer.peekStorage() instanceof Extent at && !at.generation().equals(device);
  }

  private void requireRoom(Generation device, long bytes) {
    if (!pool.settings().spills() && bytes > device.freeBytes()) {
      neighbours.pools().stream().filter(PoolCore::isAccessible).forEach(PoolCore::trim);
      if (bytes > device.freeBytes()) {
        throw explainer.cannotMove(device, bytes);
      }
    }
  }

  /**
   * Repeats an attempt on the current heap, after each swap and each pressure listener.
   *
   * @param attempt returns null on success, or else the demand that it could not meet
   */
  private void persist(
      Account account, boolean failFast, Function<Heap, @Nullable Demand> attempt) {
    Deque<PressureListener> listeners =
        new ArrayDeque<>(
            failFast || RELIEVING.isBound() ? List.of() : neighbours.pressureListeners());
    while (true) {
      Heap heap = pool.heaps().await(failFast);
      Demand unmet = attempt.apply(heap);
      if (unmet == null) {
        return;
      }
      if (heap.isSealed()) {
        continue;
      }
      PressureListener listener = listeners.poll();
      if (listener == null) {
        throw explainer.noRoom(heap, unmet, account, failFast);
      }
      Shortage shortage = new Shortage(pool.name(), heap.generation(), unmet.span());
      ScopedValue.where(RELIEVING, true)
          .run(() -> Log.shield(listener, () -> listener.relieve(shortage)));
    }
  }
}
