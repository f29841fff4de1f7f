package dev.berth.planned;

import dev.berth.Buffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Decides at each step which streamed requests leave the block and which enter it.
 *
 * <p>The layout gives a slot to no one else while its stay covers the step. So one rule keeps the
 * bytes right, in whatever order the steps come: before a step begins, every transfer of a stay
 * that does not cover it has finished.
 */
final class Streamer {
  private final Buffer block;
  private final Transfers transfers;

  /** By their first step. Those before {@link #next} have had their turn in this pass. */
  private final List<Slot> slots;

  private final Map<Integer, Resident> residents = new HashMap<>();
  private final List<Leaver> leavers = new ArrayList<>();
  private int next;
  private int step = -1;

  private record Resident(Slot slot, Loan loan, CompletableFuture<?> loaded) {}

  private record Leaver(Stay stay, CompletableFuture<?> gone) {}

  Streamer(List<Slot> slots, Buffer block, Transfers transfers) {
    this.block = block;
    this.transfers = transfers;
    this.slots = new ArrayList<>(slots);
    this.slots.sort(
        Comparator.comparing(
            Slot::stay,
            Comparator.comparingLong(Stay::lower)
                .thenComparingInt(Stay::firstUse)
                .thenComparingInt(Stay::token)));
  }

  void step(int to) {
    if (to < step) {
      next = 0;
    }
    step = to;
    for (Resident resident : List.copyOf(residents.values())) {
      if (!isWanted(resident.slot.stay())) {
        evict(resident);
      }
    }
    for (; next < slots.size() && slots.get(next).stay().lower() <= step; next++) {
      Slot slot = slots.get(next);
      if (isWanted(slot.stay())) {
        // Transfers run in order, so this one follows the save of the slot's last holder.
        residents.computeIfAbsent(slot.stay().token(), _ -> admit(slot));
      }
    }
    leavers.stream()
        .filter(leaver -> !leaver.stay.covers(step))
        .forEach(leaver -> leaver.gone.join());
    leavers.removeIf(leaver -> leaver.gone.isDone());
    residents.values().stream().filter(this::isInUse).forEach(resident -> resident.loaded.join());
    transfers.requireNoFailure();
  }

  Optional<Buffer> slice(int token) {
    Optional<Resident> resident = Optional.ofNullable(residents.get(token)).filter(this::isInUse);
    transfers.requireNoFailure();
    return resident.map(found -> found.loan.lend());
  }

  /** Drops a request, once no transfer can touch its slots any more. */
  void forget(int token) {
    transfers.awaitAll();
    Optional.ofNullable(residents.remove(token)).ifPresent(resident -> resident.loan.end());
    slots.removeIf(slot -> slot.stay().token() == token);
    next = 0;
  }

  void close() {
    residents.values().forEach(resident -> resident.loan.end());
    transfers.close();
  }

  private Resident admit(Slot slot) {
    return new Resident(
        slot, new Loan(block, slot.offset(), slot.stay().size()), transfers.load(slot));
  }

  private void evict(Resident resident) {
    Stay stay = resident.slot.stay();
    residents.remove(stay.token());
    resident.loan.end();
    // Nobody can have written to a slice that was never lent.
    boolean save = stay.isSaved() && resident.loan.wasLent();
    leavers.add(new Leaver(stay, save ? transfers.save(resident.slot) : resident.loaded));
  }

  private boolean isWanted(Stay stay) {
    return stay.lower() <= step && step <= stay.lastUse();
  }

  private boolean isInUse(Resident resident) {
    return resident.slot.stay().firstUse() <= step;
  }
}
