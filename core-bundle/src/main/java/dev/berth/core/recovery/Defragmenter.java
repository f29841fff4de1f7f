package dev.berth.core.recovery;

import dev.berth.MoveReport;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.move.Mover;
import dev.berth.core.move.Tally;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.pool.Roster;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins a heap's free memory by moving buffers. The caller has the heap to itself. */
final class Defragmenter {
  private final PoolCore pool;
  private final Mover mover;

  /** The situation in which moving everything last did not help. */
  private volatile @Nullable Situation hopeless;

  private record Situation(Demand demand, long neededBytes, long pinnedBytes, long ceilingBytes) {}

  Defragmenter(PoolCore pool, Mover mover) {
    this.pool = pool;
    this.mover = mover;
  }

  /**
   * Places a demand by moving as little as will do: the cheapest clearing directly, then the
   * cheapest through the host, then everything. A pool that spills has a cheaper last resort.
   */
  @Nullable List<Extent> makeRoom(Heap heap, Survey survey, Demand demand) {
    Situation situation =
        new Situation(demand, survey.neededBytes(), survey.pinnedBytes(), survey.ceiling().bytes());
    boolean couldHelp = survey.freeBytes() >= survey.blockFor(demand);
    Clearing first = couldHelp ? Clearing.cheapest(survey, demand) : null;
    if (first == null) {
      return null;
    }
    List<Extent> placed = attempt(heap, demand, first.buffers(), work -> work.moveOutOf(first));
    Clearing second = placed == null ? Clearing.cheapest(new Survey(pool, heap), demand) : null;
    if (second != null) {
      placed = attempt(heap, demand, second.buffers(), Rearrangement::parkAll);
    }
    if (placed == null && !pool.settings().spills() && !situation.equals(hopeless)) {
      placed = attempt(heap, demand, Roster.in(heap), Rearrangement::parkAll);
      hopeless = placed == null && !heap.isSealed() ? situation : null;
    }
    return placed;
  }

  /** Parks every unpinned buffer, and places them again in order of creation. */
  MoveReport compact(Heap heap) {
    Tally tally = new Tally();
    List<Allocation> buffers = Roster.in(heap);
    try (Rearrangement work = new Rearrangement(pool, heap, mover, buffers)) {
      work.parkAll();
      work.restore();
      work.claims().stream().filter(claim -> !claim.isSpilled()).forEach(tally::moved);
    }
    tally.skipped(Math.max(0, buffers.size() - tally.movedBuffers()));
    return tally;
  }

  private @Nullable List<Extent> attempt(
      Heap heap, Demand demand, List<Allocation> buffers, Consumer<Rearrangement> clear) {
    List<Allocation> largestFirst = Roster.sorted(buffers, buffer -> -buffer.size());
    List<Extent> placed = null;
    try (Rearrangement work = new Rearrangement(pool, heap, mover, largestFirst)) {
      clear.accept(work);
      placed = work.admit(demand);
    } catch (RuntimeException e) {
      if (placed != null) {
        placed.forEach(Extent::free);
      }
      throw e;
    }
    return placed;
  }
}
