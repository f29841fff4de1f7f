package dev.berth.planned;

import dev.berth.Request;
import dev.berth.plan.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where the requests lie in the block: a planner's layout, as later requests and releases left it.
 */
final class Arrangement {
  private final long size;
  private final long alignment;
  private final Map<Integer, List<Slot>> slots = new HashMap<>();

  /** Takes the stays in the order of the layout's buffers. */
  Arrangement(List<Stay> stays, Layout layout) {
    this.size = layout.size();
    this.alignment = stays.stream().mapToLong(stay -> stay.request().alignment).max().orElse(1);
    for (int i = 0; i < stays.size(); i++) {
      add(new Slot(stays.get(i), layout.offset(i)));
    }
  }

  /** Returns what to allocate, so that aligned offsets give aligned addresses. */
  Request block() {
    return Request.of(size).alignedTo(alignment);
  }

  long size() {
    return size;
  }

  /** Returns a token's first slot; there is none for a request beside the block. */
  Optional<Slot> slot(int token) {
    return Optional.ofNullable(slots.get(token)).map(List::getFirst);
  }

  List<Slot> streamedSlots() {
    return slots.values().stream()
        .flatMap(List::stream)
        .filter(slot -> slot.stay().request().isStreamed())
        .toList();
  }

  /** Puts a late stay in the tightest gap that is free throughout it, if there is one. */
  boolean fit(Stay stay) {
    OptionalLong offset =
        stay.request().alignment <= alignment ? tightestGap(stay) : OptionalLong.empty();
    offset.ifPresent(found -> add(new Slot(stay, found)));
    return offset.isPresent();
  }

  void remove(int token) {
    slots.remove(token);
  }

  private OptionalLong tightestGap(Stay stay) {
    List<Slot> taken =
        slots.values().stream()
            .flatMap(List::stream)
            .filter(slot -> slot.stay().overlaps(stay))
            .sorted(Comparator.comparingLong(Slot::offset))
            .toList();
    OptionalLong best = OptionalLong.empty();
    long bestRoom = Long.MAX_VALUE;
    long floor = 0;
    for (int i = 0; i <= taken.size(); i++) {
      long offset = Math.ceilDiv(floor, stay.request().alignment) * stay.request().alignment;
      long room = (i < taken.size() ? taken.get(i).offset() : size) - offset;
      if (stay.size() <= room && room < bestRoom) {
        best = OptionalLong.of(offset);
        bestRoom = room;
      }
      if (i < taken.size()) {
        floor = Math.max(floor, taken.get(i).end());
      }
    }
    return best;
  }

  private void add(Slot slot) {
    slots.computeIfAbsent(slot.stay().token(), _ -> new ArrayList<>(1)).add(slot);
  }
}
