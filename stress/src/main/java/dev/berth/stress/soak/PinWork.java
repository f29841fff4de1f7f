package dev.berth.stress.soak;

import dev.berth.Buffer;
import dev.berth.DeviceInfo.Reach;
import dev.berth.Pin;
import dev.berth.PinGroup;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What one worker does under pins that involve no stream. */
final class PinWork {
  private static final int MOST_LONG_PINS = 3;

  private final Stock stock;
  private final Dice dice;
  private final Deque<LongPin> longPins = new ArrayDeque<>();

  private record LongPin(Mirror mirror, Pin pin, long address) {}

  PinWork(Stock stock, Dice dice) {
    this.stock = stock;
    this.dice = dice;
  }

  void useSegment(Mirror view, boolean shared) {
    try (Pin pin = shared ? view.buffer().pinShared() : view.buffer().pin()) {
      view.verifyAlignment(pin);
      if (pin.device().hostReach() != Reach.NONE) {
        MemorySegment segment = pin.segment();
        view.verify(segment);
        MemorySegment next = MemorySegment.ofArray(dice.bytes(view.size()));
        segment.copyFrom(next);
        view.expected().copyFrom(next);
      }
    }
  }

  void pinSeveral() {
    Site site = stock.any().birth().site();
    List<Mirror> wanted = stock.someOf(site, 2 + dice.below(4));
    Buffer[] buffers = wanted.stream().map(Mirror::buffer).toArray(Buffer[]::new);
    try (PinGroup group = site.pool().pinAll(buffers)) {
      for (int i = 0; i < buffers.length; i++) {
        wanted.get(i).verifyAlignment(group.pins().get(i));
      }
    }
  }

  /** Leaves a pin open for many operations, often on a buffer that is released meanwhile. */
  void pinForLong() {
    Mirror mirror = stock.any();
    Pin pin = mirror.buffer().pin();
    longPins.add(new LongPin(mirror, pin, pin.address()));
    if (longPins.size() > MOST_LONG_PINS) {
      endLongPin();
    }
  }

  boolean hasLongPins() {
    return !longPins.isEmpty();
  }

  void endLongPin() {
    LongPin held = longPins.remove();
    try (Pin pin = held.pin) {
      if (pin.address() != held.address) {
        throw new AssertionError(held.mirror.buffer() + " moved while it was pinned");
      }
      // A clear may have cut a write short, between the device and the model.
      Mirror.Birth birth = held.mirror.birth();
      if (pin.device().hostReach() != Reach.NONE && !birth.site().wasClearedSince(birth.moment())) {
        held.mirror.verify(pin.segment());
      }
    }
  }
}
