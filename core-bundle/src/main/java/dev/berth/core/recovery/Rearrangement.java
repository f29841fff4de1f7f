package dev.berth.core.recovery;

import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Storage;
import dev.berth.core.move.Claim;
import dev.berth.core.move.Mover;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to rearrange a heap. It holds the claims on its buffers until it closes, and by then
 * each is back on the device or, if that failed, parked and whole. Used by one thread.
 */
final class Rearrangement implements AutoCloseable {
  /** A placer that keeps offering room inside the clearing is not asked more often than this. */
  private static final int MOST_DECOYS = 4096;

  private final PoolCore pool;
  private final Heap heap;
  private final Mover mover;
  private final long reservedAtFirst;
  private final List<Claim> claims = new ArrayList<>();

  /** Claims those of the buffers that can move. They are handled in the given order. */
  Rearrangement(PoolCore pool, Heap heap, Mover mover, List<Allocation> buffers) {
    this.pool = pool;
    this.heap = heap;
    this.mover = mover;
    this.reservedAtFirst = heap.reservedBytes();
    for (Allocation buffer : buffers) {
      Claim claim = Claim.tryIn(heap, buffer);
      if (claim != null) {
        claims.add(claim);
      }
    }
  }

  List<Claim> claims() {
    return claims;
  }

  /**
   * Moves each buffer straight to a place outside the clearing, or parks it if there is none.
   *
   * <p>Placers know nothing of clearings. A block that one offers inside is kept as a decoy, as is
   * each block that was left, until it has to offer another.
   */
  void moveOutOf(Clearing clearing) {
    Predicate<Extent> trespass = clearing.trespass();
    List<Storage> held = new ArrayList<>();
    try {
      int decoys = 0;
      for (Claim claim : claims) {
        List<Extent> target = heap.place(claim.demand());
        while (target != null && target.stream().anyMatch(trespass)) {
          held.addAll(target);
          target = ++decoys < MOST_DECOYS ? heap.place(claim.demand()) : null;
        }
        if (target != null) {
          mover.move(claim, target, held::add);
        }
      }
    } finally {
      held.forEach(Storage::free);
    }
    for (Claim claim : claims) {
      if (claim.members().stream().anyMatch(m -> trespass.test((Extent) m.storage()))) {
        park(claim);
      }
    }
  }

  /** Parks every buffer on the host, and gives all idle memory back. */
  void parkAll() {
    claims.forEach(this::park);
    heap.trim(Long.MAX_VALUE);
  }

  /**
   * Places the demand, and then the parked buffers. In a pool that may not spill, they come first:
   * if they do not all fit beside it, the demand is given up.
   */
  @Nullable List<Extent> admit(Demand demand) {
    List<Extent> placed = heap.placeTrimming(demand);
    boolean keep = false;
    try {
      keep = placed != null && (unpark() || pool.settings().spills());
      return keep ? placed : null;
    } finally {
      if (placed != null && !keep) {
        placed.forEach(Extent::free);
      }
    }
  }

  /** Brings the parked buffers back, into as much as the heap held even if its cap is lower now. */
  void restore() {
    heap.allowUpTo(reservedAtFirst);
    try {
      unpark();
    } finally {
      heap.allowUpTo(0);
    }
  }

  /** Other buffers may lie in a group's holes, so it could need more room than it leaves. */
  private void park(Claim claim) {
    if (!claim.hasHoles() || pool.settings().spills()) {
      mover.spill(claim, true);
    }
  }

  /** Returns whether all the parked buffers fitted. */
  private boolean unpark() {
    boolean all = true;
    for (Claim claim : claims) {
      all &= !claim.isSpilled() || mover.tryMove(claim, heap);
    }
    return all;
  }

  @Override
  public void close() {
    try {
      restore();
    } finally {
      boolean stranded = claims.stream().anyMatch(Claim::isSpilled);
      claims.forEach(Claim::close);
      if (stranded) {
        pool.keeper().wake();
      }
    }
  }
}
