package dev.berth.trace.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeSet;

/** Collects a {@link History} in bounded memory, however long the run is. For one thread. */
public final class HistoryBuilder {
  private static final int WINDOWS = 700;
  private static final int MOST_PLACEMENTS = 100_000;

  private final long events;
  private final long windowLength;
  private final List<Sample> samples = new ArrayList<>();
  private final List<Sample> window = new ArrayList<>();
  private final PriorityQueue<Placement> largest =
      new PriorityQueue<>(Comparator.comparingLong(Placement::size));
  private long omitted;
  private long peakEvent;
  private List<Gap> gaps = List.of();
  private List<Holder> holders = List.of();

  /** Starts the history of a run of so many events. */
  public HistoryBuilder(long events) {
    this.events = events;
    this.windowLength = Math.max(1, Math.ceilDiv(events, WINDOWS));
  }

  /** Notes the figures after an event. Events come in order. */
  public void sample(long event, long liveBytes, long reservedBytes) {
    if (!window.isEmpty() && window.getFirst().event() / windowLength != event / windowLength) {
      closeWindow();
    }
    window.add(new Sample(event, liveBytes, reservedBytes));
  }

  /** Notes where a buffer lay, by its device address. */
  public void place(Placement placement) {
    largest.add(placement);
    if (largest.size() > MOST_PLACEMENTS) {
      largest.remove();
      omitted++;
    }
  }

  /** Notes the state at the peak, with gaps by their device address. */
  public void peak(long event, List<Gap> gaps, List<Holder> holders) {
    this.peakEvent = event;
    this.gaps = gaps;
    this.holders = holders;
  }

  /** Returns the history, with device addresses turned into offsets. */
  public History build() {
    closeWindow();
    var axis = new AddressAxis();
    largest.forEach(placement -> axis.include(placement.offset(), placement.size()));
    gaps.forEach(gap -> axis.include(gap.offset(), gap.size()));
    axis.pack();
    List<Placement> placements =
        largest.stream()
            .sorted(Comparator.comparingLong(Placement::start))
            .map(p -> new Placement(p.label(), p.start(), p.end(), axis.at(p.offset()), p.size()))
            .toList();
    List<Gap> packedGaps =
        gaps.stream()
            .sorted(Comparator.comparingLong(Gap::size).reversed())
            .map(gap -> new Gap(axis.at(gap.offset()), gap.size()))
            .toList();
    return new History(
        events, List.copyOf(samples), placements, omitted, peakEvent, packedGaps, holders);
  }

  /** Keeps the samples that give a window its outline: both peaks and the last. */
  private void closeWindow() {
    if (window.isEmpty()) {
      return;
    }
    var kept = new TreeSet<>(Comparator.comparingLong(Sample::event));
    kept.add(Collections.max(window, Comparator.comparingLong(Sample::liveBytes)));
    kept.add(Collections.max(window, Comparator.comparingLong(Sample::reservedBytes)));
    kept.add(window.getLast());
    samples.addAll(kept);
    window.clear();
  }
}
