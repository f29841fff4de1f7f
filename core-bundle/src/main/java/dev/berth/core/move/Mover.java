package dev.berth.core.move;

import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Copy;
import dev.berth.core.buffer.Resident;
import dev.berth.core.buffer.Storage;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.report.Flight;
import dev.berth.core.spill.SpillStore;
import dev.berth.core.spill.Spilled;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves claimed buffers: wait for their work, copy, switch the handles, and only then free the
 * source. Whatever fails, each buffer is whole where it was, and the target is given back.
 */
public final class Mover {
  private final PoolCore pool;
  private final SpillStore spillStore;

  /** Creates the mover of a pool. */
  public Mover(PoolCore pool, SpillStore spillStore) {
    this.pool = pool;
    this.spillStore = spillStore;
  }

  /**
   * Moves into a heap, giving back its idle memory if need be, or returns false for lack of room.
   */
  public boolean tryMove(Claim claim, Heap heap) {
    List<Extent> target = heap.place(claim.demand());
    if (target == null) {
      target = heap.<@Nullable List<Extent>>exclusively(() -> heap.placeTrimming(claim.demand()));
    }
    if (target != null) {
      move(claim, target, Storage::free);
    }
    return target != null;
  }

  /**
   * Moves into extents that were placed for the claim's demand, and takes them over.
   *
   * @param vacated takes over each extent that was left
   */
  public void move(Claim claim, List<Extent> target, Consumer<Storage> vacated) {
    Flight.Span event = Flight.MOVE.begin();
    try {
      copy(claim, target);
    } catch (RuntimeException | Error e) {
      target.forEach(Extent::free);
      throw e;
    }
    for (int i = 0; i < target.size(); i++) {
      Allocation member = claim.members().get(i);
      Storage old = switchTo(member, target.get(i));
      if (!(old instanceof Spilled spilled)) {
        vacated.accept(old);
      } else if (spilled.standDown()) {
        member.setShadow(spilled);
      } else {
        spilled.free();
      }
    }
    event.finish(pool.name(), target.getFirst().generation().name(), claim.bytes(), "moved");
  }

  /**
   * Moves off the device.
   *
   * @param inPassing whether the buffers should return as soon as they can, or when next pinned
   */
  public void spill(Claim claim, boolean inPassing) {
    Flight.Span event = Flight.SPILL.begin();
    List<Spilled> target = new ArrayList<>();
    try {
      for (Allocation member : claim.members()) {
        target.add(vaultFor(member, inPassing));
      }
      copy(claim, target);
    } catch (RuntimeException | Error e) {
      target.forEach(Spilled::free);
      throw e;
    }
    for (int i = 0; i < target.size(); i++) {
      Allocation member = claim.members().get(i);
      target.get(i).takeOver(member.storage().generation(), inPassing);
      switchTo(member, target.get(i)).free();
    }
    Spilled first = target.getFirst();
    event.finish(pool.name(), first.generation().name(), claim.bytes(), first.place());
  }

  private Spilled vaultFor(Allocation member, boolean inPassing) {
    if (member.shadow() instanceof Spilled earlier) {
      member.setShadow(null);
      return earlier;
    }
    return spillStore.reserve((Resident) member.storage(), member.size(), inPassing);
  }

  private static void copy(Claim claim, List<? extends Storage> target) {
    for (int i = 0; i < target.size(); i++) {
      Allocation member = claim.members().get(i);
      member.awaitMarks();
      if (member.isExposed() && member.storage() instanceof Resident source) {
        source.driver().synchronize();
      }
      new Copy(member.storage(), 0, target.get(i), 0, member.size()).run();
    }
  }

  private Storage switchTo(Allocation member, Storage copy) {
    pool.counters().moved(member.size());
    return pool.roster().switchTo(member, copy);
  }
}
