package dev.berth.core.recovery;

import dev.berth.AllocatorStats;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.OutOfDeviceMemoryException.Cap;
import dev.berth.OutOfDeviceMemoryException.Figure;
import dev.berth.OutOfDeviceMemoryException.Reason;
import dev.berth.Sizes;
import dev.berth.core.account.Account;
import dev.berth.core.buffer.CountEvent;
import dev.berth.core.device.Generation;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.report.CallSite;
import dev.berth.core.report.Flight;
import dev.berth.spi.RefCountListener;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says why a request is refused, to the caller, the listeners and the flight recorder. */
final class Explainer {
  private static final int HOLDERS_NAMED = 3;

  private final PoolCore pool;

  private record Verdict(Reason reason, Cap cap, long capBytes, String text) {}

  Explainer(PoolCore pool) {
    this.pool = pool;
  }

  /** It must be quick and take no heap's lock: a tenant at its limit may ask again and again. */
  OutOfDeviceMemoryException overLimit(Account account, Account obstacle, long size) {
    AllocatorStats books = obstacle.stats();
    Map<Figure, Long> figures = new EnumMap<>(Figure.class);
    figures.put(Figure.LIVE_BYTES, books.liveBytes());
    figures.put(Figure.FREE_BYTES, Math.max(0, books.limit() - books.liveBytes()));
    figures.put(Figure.RESERVED_BYTES, pool.stats().reservedBytes());
    String text =
        "%s has %s live, and its limit is %s. %s the limit.%s"
            .formatted(
                obstacle.path(),
                Sizes.format(books.liveBytes()),
                Sizes.format(books.limit()),
                size > books.limit() ? "Ask for less, or raise" : "Release buffers, or raise",
                holders(obstacle));
    Generation best = pool.heaps().bestDevice();
    String device = best != null ? best.name() : pool.settings().spec().devices().getFirst();
    Verdict verdict = new Verdict(Reason.FULL, Cap.LIMIT, books.limit(), text);
    return refuse(device, account, obstacle, size, verdict, figures);
  }

  OutOfDeviceMemoryException cannotMove(Generation device, long bytes) {
    long free = device.freeBytes();
    Map<Figure, Long> figures = new EnumMap<>(Figure.class);
    figures.put(Figure.LIVE_BYTES, pool.ledger().stats().liveBytes());
    figures.put(Figure.FREE_BYTES, free);
    String text = "only " + Sizes.format(free) + " is free there, so the pool stays where it is";
    Verdict verdict = new Verdict(Reason.FULL, Cap.DEVICE, device.totalBytes(), text);
    return refuse(device.name(), pool.ledger(), pool.ledger(), bytes, verdict, figures);
  }

  OutOfDeviceMemoryException noRoom(Heap heap, Demand demand, Account account, boolean failFast) {
    Survey survey = new Survey(pool, heap);
    long live = pool.ledger().stats().liveBytes();
    Map<Figure, Long> figures = new EnumMap<>(Figure.class);
    figures.put(Figure.LIVE_BYTES, live);
    figures.put(Figure.RESERVED_BYTES, survey.reservedBytes());
    figures.put(Figure.FREE_BYTES, survey.freeBytes());
    figures.put(Figure.LARGEST_GAP_BYTES, survey.largestGap());
    figures.put(Figure.PINNED_BUFFERS, survey.pinnedBuffers());
    figures.put(Figure.PINNED_BYTES, survey.pinnedBytes());
    figures.put(Figure.PENDING_BYTES, heap.quarantine().bytes());
    Verdict verdict = judge(heap, survey, demand, failFast);
    String text =
        "%s. Live %s, reserved %s of %s %s.%s"
            .formatted(
                verdict.text,
                Sizes.format(live),
                Sizes.format(survey.reservedBytes()),
                Sizes.format(survey.ceiling().bytes()),
                switch (survey.ceiling().cap()) {
                  case MAX_RESERVED, LIMIT -> "allowed by maxReserved";
                  case STRATEGY -> "allowed by the options of " + heap.strategy().name();
                  case DEVICE -> "that the device can give";
                },
                holders(pool.ledger()));
    Verdict full = new Verdict(verdict.reason, verdict.cap, verdict.capBytes, text);
    return refuse(heap.generation().name(), account, account, demand.span(), full, figures);
  }

  private Verdict judge(Heap heap, Survey survey, Demand demand, boolean failFast) {
    long size = survey.blockFor(demand);
    long largestBlock = heap.habits().largestBlock();
    long largestRegion = heap.generation().traits().largestAllocation();
    if (demand.span() > largestBlock) {
      String text = "the options of " + heap.strategy().name() + " allow at most ";
      return new Verdict(
          Reason.FULL, Cap.STRATEGY, largestBlock, text + Sizes.format(largestBlock) + " at once");
    }
    if (size > survey.ceiling().bytes()) {
      String text = "that is more than the pool could hold even if it were empty";
      return new Verdict(Reason.FULL, survey.ceiling().cap(), survey.ceiling().bytes(), text);
    }
    if (demand.span() > largestRegion && size <= survey.freeBytes()) {
      String text = "the device gives at most " + Sizes.format(largestRegion) + " at once";
      return new Verdict(Reason.FULL, Cap.DEVICE, largestRegion, text);
    }
    if (size <= survey.growthBytes()) {
      String text =
          "the device refused, although it reports " + Sizes.format(survey.freeBytes()) + " free";
      return new Verdict(Reason.FRAGMENTED, Cap.DEVICE, survey.ceiling().bytes(), text);
    }
    Reason reason = reason(heap, survey, demand, failFast);
    String text = describe(reason, heap, survey, size, failFast);
    return new Verdict(reason, survey.ceiling().cap(), survey.ceiling().bytes(), text);
  }

  private Reason reason(Heap heap, Survey survey, Demand demand, boolean failFast) {
    long size = survey.blockFor(demand);
    long pending = heap.quarantine().bytes();
    if (pending > 0 && survey.freeBytes() + pending >= size) {
      return Reason.PENDING;
    }
    boolean pins = survey.pinnedBuffers() > 0;
    if (survey.freeBytes() >= size) {
      return pins && Clearing.cheapest(survey, demand) == null ? Reason.PINNED : Reason.FRAGMENTED;
    }
    boolean couldSpill = pool.settings().spills() && !failFast && size <= survey.ceiling().bytes();
    return pins && couldSpill ? Reason.PINNED : Reason.FULL;
  }

  private static String describe(
      Reason reason, Heap heap, Survey survey, long size, boolean failFast) {
    String free = Sizes.format(survey.freeBytes()) + " is free";
    String split = free + ", but its largest gap is " + Sizes.format(survey.largestGap());
    long pinned = survey.pinnedBuffers();
    return switch (reason) {
      case FULL -> "it is full; only " + free;
      case PENDING ->
          free + ", and " + Sizes.format(heap.quarantine().bytes()) + " more waits for streams";
      case FRAGMENTED ->
          split
              + (failFast ? ", and failFast forbids moving buffers" : ", even after defragmenting");
      case PINNED ->
          survey.freeBytes() >= size
              ? split
                  + " because "
                  + pinned
                  + (pinned == 1 ? " pinned buffer splits it" : " pinned buffers split it")
              : "only "
                  + free
                  + ", and "
                  + Sizes.format(survey.pinnedBytes())
                  + " is pinned and cannot spill";
    };
  }

  private static String holders(Account account) {
    String largest =
        account.children().stream()
            .map(Account::stats)
            .filter(child -> child.liveBytes() > 0)
            .sorted(Comparator.comparingLong(AllocatorStats::liveBytes).reversed())
            .limit(HOLDERS_NAMED)
            .map(
                child ->
                    child.name().substring(account.path().length() + 1)
                        + " "
                        + Sizes.format(child.liveBytes()))
            .collect(Collectors.joining(", "));
    return largest.isEmpty() ? "" : " Largest holders: " + largest;
  }

  private OutOfDeviceMemoryException refuse(
      String device,
      Account account,
      Account blamed,
      long size,
      Verdict verdict,
      Map<Figure, Long> figures) {
    String message =
        "%s cannot give %s to %s (%s): %s"
            .formatted(device, Sizes.format(size), account.path(), CallSite.line(), verdict.text);
    pool.counters().refused();
    Flight.OUT_OF_MEMORY.begin().finish(pool.name(), device, size, message);
    var change = RefCountListener.Change.REFUSED;
    pool.tell(new CountEvent(change, pool.name(), account.path(), 0, size, 0, 0, Optional.empty()));
    figures.put(Figure.REQUESTED_BYTES, size);
    figures.put(Figure.CAP_BYTES, verdict.capBytes);
    return new OutOfDeviceMemoryException(
        message, verdict.reason, verdict.cap, device, blamed.path(), figures);
  }
}
