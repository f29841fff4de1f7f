package dev.berth.core.recovery;

import dev.berth.core.lock.Backoff;
import dev.berth.core.move.Mover;
import dev.berth.core.move.Tally;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.report.Flight;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** Finds room in a heap, from the cheapest step to the dearest. Thread-safe. */
final class Ladder {
  /** Other threads can take the room that was made, or hold a victim for the length of a copy. */
  private static final int SPILL_ROUNDS = 16;

  private final PoolCore pool;
  private final Neighbours neighbours;
  private final Mover mover;
  private final Defragmenter defragmenter;

  Ladder(PoolCore pool, Neighbours neighbours, Mover mover, Defragmenter defragmenter) {
    this.pool = pool;
    this.neighbours = neighbours;
    this.mover = mover;
    this.defragmenter = defragmenter;
  }

  /** Returns the extents, or null if no step helps or the heap was sealed meanwhile. */
  @Nullable List<Extent> climb(Heap heap, Demand demand, boolean failFast) {
    List<Extent> placed = heap.place(demand);
    if (placed != null || heap.isSealed() || demand.span() > heap.habits().largestBlock()) {
      return placed;
    }
    Flight.Span event = Flight.RECOVERY.begin();
    placed = fromIdleMemory(heap, demand);
    if (placed == null && !failFast) {
      Lock lock = heap.generation().recoveryLock();
      lock.lock();
      try {
        placed = byWaitingAndMoving(heap, demand);
      } finally {
        lock.unlock();
      }
    }
    event.finish(
        pool.name(), heap.generation().name(), demand.span(), placed != null ? "found" : "none");
    return placed;
  }

  /** Growing by less needs no step here: the placer tries it before it gives up. */
  private @Nullable List<Extent> fromIdleMemory(Heap heap, Demand demand) {
    List<Extent> placed = heap.placeTrimming(demand);
    Iterator<Heap> others =
        placed == null ? rivalsOf(heap, demand).iterator() : List.<Heap>of().iterator();
    while (placed == null && others.hasNext()) {
      Heap other = others.next();
      while (placed == null && other.trim(demand.span()) > 0) {
        placed = heap.place(demand);
      }
    }
    return placed;
  }

  private @Nullable List<Extent> byWaitingAndMoving(Heap heap, Demand demand) {
    List<Extent> placed = heap.placeTrimming(demand);
    while (placed == null && awaitSomeFence(heap, demand)) {
      placed = fromIdleMemory(heap, demand);
    }
    if (placed == null && !heap.isSealed()) {
      placed = defragmenter.makeRoom(heap, demand);
    }
    Backoff backoff = new Backoff();
    for (int round = 0;
        placed == null && round < SPILL_ROUNDS && couldSpillHelp(heap, demand);
        round++) {
      if (round > 0) {
        backoff.sleep();
      }
      placed = bySpilling(heap, demand);
    }
    return placed;
  }

  private boolean awaitSomeFence(Heap heap, Demand demand) {
    return heap.quarantine().awaitOne()
        || rivalsOf(heap, demand).stream().anyMatch(other -> other.quarantine().awaitOne());
  }

  private boolean couldSpillHelp(Heap heap, Demand demand) {
    if (!pool.settings().spills() || heap.isSealed()) {
      return false;
    }
    Survey survey = new Survey(pool, heap);
    long room = Math.max(survey.ceiling().bytes(), survey.reservedBytes());
    return survey.blockFor(demand) <= room - survey.pinnedBytes();
  }

  private @Nullable List<Extent> bySpilling(Heap heap, Demand demand) {
    Evictor evictor = new Evictor(heap, mover, new Tally());
    List<Extent> placed = heap.placeTrimming(demand);
    while (placed == null && !heap.isSealed() && evictor.evictOne()) {
      placed = heap.placeTrimming(demand);
    }
    return placed;
  }

  /** Returns the other heaps on the device, unless it is the pool's own cap that refuses. */
  private List<Heap> rivalsOf(Heap heap, Demand demand) {
    long underCap = pool.settings().spec().maxReserved() - heap.reservedBytes();
    if (heap.isSealed()
        || heap.generation().freeBytes() >= underCap
        || demand.span() > heap.generation().totalBytes()) {
      return List.of();
    }
    return neighbours.pools().stream()
        .filter(PoolCore::isAccessible)
        .flatMap(other -> other.heaps().all().stream())
        .filter(other -> !other.equals(heap))
        .filter(other -> other.generation().name().equals(heap.generation().name()))
        .toList();
  }
}
