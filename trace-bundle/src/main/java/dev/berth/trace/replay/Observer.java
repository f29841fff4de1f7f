package dev.berth.trace.replay;

import static java.util.Objects.requireNonNull;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.PoolStats;
import dev.berth.Sizes;
import dev.berth.trace.event.Trace;
import dev.berth.trace.history.Gap;
import dev.berth.trace.history.History;
import dev.berth.trace.history.HistoryBuilder;
import dev.berth.trace.history.Holders;
import dev.berth.trace.history.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows one round of a replay to draw it. A buffer that moves is drawn where it was placed. */
final class Observer {
  private final Trace trace;
  private final Pool pool;
  private final HistoryBuilder history;
  private final Map<Integer, Placement> liveBySlot = new HashMap<>();

  Observer(Trace trace, Pool pool) {
    this.trace = trace;
    this.pool = pool;
    this.history = new HistoryBuilder(trace.events());
  }

  /** Notes an event, with the buffer that it allocated if it did. */
  void after(Trace.Cursor at, @Nullable Buffer allocated) {
    if (allocated != null && at.size() > 0) {
      String label = trace.holder(at.buffer()).orElse(Sizes.format(at.size()) + " buffers");
      liveBySlot.put(
          at.slot(),
          new Placement(label, at.event(), trace.events(), address(allocated), at.size()));
    } else if (liveBySlot.containsKey(at.slot())) {
      Placement was = requireNonNull(liveBySlot.remove(at.slot()));
      history.place(new Placement(was.label(), was.start(), at.event(), was.offset(), was.size()));
    }
    PoolStats stats = pool.stats();
    history.sample(at.event(), stats.liveBytes(), stats.reservedBytes());
    if (at.event() == trace.peak().event()) {
      var holders = new Holders();
      liveBySlot.values().forEach(live -> holders.add(live.label(), live.size()));
      history.peak(at.event(), gaps(), holders.largest());
    }
  }

  History history() {
    liveBySlot.values().forEach(history::place);
    return history.build();
  }

  private static long address(Buffer buffer) {
    try (Pin pin = buffer.pin()) {
      try {
        return pin.address();
      } catch (UnsupportedOperationException noFlatAddresses) {
        return pin.offset();
      }
    }
  }

  private List<Gap> gaps() {
    List<Gap> gaps = new ArrayList<>();
    for (PoolSnapshot.Segment segment : pool.snapshot().segments()) {
      for (PoolSnapshot.Piece piece : segment.pieces()) {
        if (piece.use() != PoolSnapshot.Use.LIVE) {
          gaps.add(new Gap(segment.address() + piece.offset(), piece.size()));
        }
      }
    }
    return gaps;
  }
}
