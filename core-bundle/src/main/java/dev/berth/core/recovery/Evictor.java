package dev.berth.core.recovery;

import dev.berth.core.buffer.Allocation;
import dev.berth.core.move.Claim;
import dev.berth.core.move.Mover;
import dev.berth.core.move.Tally;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.Roster;
import java.util.Iterator;

/** Spills a heap's unpinned buffers, those used longest ago first. Used by one thread. */
final class Evictor {
  private final Heap heap;
  private final Mover mover;
  private final Iterator<Allocation> candidates;
  private final Tally tally;

  Evictor(Heap heap, Mover mover, Tally tally) {
    this.heap = heap;
    this.mover = mover;
    this.candidates = Roster.sorted(Roster.in(heap), Allocation::lastUse).iterator();
    this.tally = tally;
  }

  /** Spills the next buffer that can move, or returns false if none is left. */
  boolean evictOne() {
    while (candidates.hasNext()) {
      Allocation candidate = candidates.next();
      try (Claim claim = Claim.tryIn(heap, candidate)) {
        if (claim != null) {
          mover.spill(claim, false);
          tally.moved(claim);
          return true;
        }
      }
      tally.skipped(candidate.isPinned() ? 1 : 0);
    }
    return false;
  }
}
