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
import org.jspecify.annotations.Nullable;

/** Finds room in a heap, from the cheapest step to the dearest. Thread-safe. */
final class Ladder {
  /** Another thread can be reading a buffer that is in the way, or have just released one. */
  private static final int ROUNDS = 12;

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
      placed = byWaitingAndMoving(heap, demand);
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
    List<Extent> placed = null;
    while (placed == null && !heap.isSealed() && awaitSomeFence(heap, demand)) {
      placed = fromIdleMemory(heap, demand);
    }
    return placed != null
        ? placed
        : heap.<@Nullable List<Extent>>exclusively(() -> byMoving(heap, demand));
  }

  private @Nullable List<Extent> byMoving(Heap heap, Demand demand) {
    Backoff backoff = new Backoff();
    List<Extent> placed = fromIdleMemory(heap, demand);
    for (int round = 0; placed == null && !heap.isSealed() && round < ROUNDS; round++) {
      Survey survey = new Survey(pool, heap);
      placed = defragmenter.makeRoom(heap, survey, demand);
      boolean couldSpill =
          pool.settings().spills() && survey.blockFor(demand) <= survey.spillableRoom();
      if (placed == null && couldSpill) {
        placed = bySpilling(heap, demand);
      }
      if (placed != null || !(couldSpill || survey.isRestless())) {
        break;
      }
      backoff.sleep();
      heap.quarantine().awaitOne();
      placed = heap.placeTrimming(demand);
    }
    return placed;
  }

  private boolean awaitSomeFence(Heap heap, Demand demand) {
    return heap.quarantine().awaitOne()
        || rivalsOf(heap, demand).stream().anyMatch(other -> other.quarantine().awaitOne());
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
    if (!heap.takesRequests()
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
