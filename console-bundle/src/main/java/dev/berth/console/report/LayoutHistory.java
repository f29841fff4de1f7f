package dev.berth.console.report;

import dev.berth.plan.Layout;
import dev.berth.plan.Problem;
import dev.berth.plan.Span;
import dev.berth.trace.history.Gap;
import dev.berth.trace.history.History;
import dev.berth.trace.history.HistoryBuilder;
import dev.berth.trace.history.Holders;
import dev.berth.trace.history.Placement;
import dev.berth.trace.history.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tells the layouts of one problem as histories, in the problem's own times and offsets. */
final class LayoutHistory {
  private static final int MOST_DRAWN = 100_000;

  private final Problem problem;
  private final int[] drawn;
  private final List<Sample> samples;
  private final long peak;

  LayoutHistory(Problem problem) {
    this.problem = problem;
    this.drawn = largestBuffers();
    long[] times = times();
    long[] changes = new long[times.length];
    for (int buffer = 0; buffer < problem.count(); buffer++) {
      for (Span use : problem.uses(buffer)) {
        changes[Arrays.binarySearch(times, use.lower())] += use.to() - use.from();
        changes[Arrays.binarySearch(times, use.upper())] -= use.to() - use.from();
      }
    }
    Arrays.parallelPrefix(changes, Long::sum);
    HistoryBuilder thinned = new HistoryBuilder(times.length);
    int highest = 0;
    for (int rank = 0; rank < times.length; rank++) {
      thinned.sample(rank, changes[rank], 0);
      highest = changes[rank] > changes[highest] ? rank : highest;
    }
    this.peak = times.length == 0 ? 0 : times[highest];
    this.samples =
        thinned.build().samples().stream()
            .map(sample -> new Sample(times[(int) sample.event()], sample.liveBytes(), 0))
            .toList();
  }

  History of(Layout layout) {
    List<Placement> placements = new ArrayList<>();
    for (int buffer : drawn) {
      problem.uses(buffer).forEach(use -> placements.add(placement(layout, buffer, use)));
    }
    List<Placement> atPeak = new ArrayList<>();
    Holders holders = new Holders();
    for (int buffer = 0; buffer < problem.count(); buffer++) {
      for (Span use : problem.uses(buffer)) {
        if (use.lower() <= peak && peak < use.upper()) {
          atPeak.add(placement(layout, buffer, use));
          holders.add(problem.name(buffer), use.to() - use.from());
        }
      }
    }
    return new History(
        samples.isEmpty() ? 0 : samples.getLast().event(),
        samples.stream().map(at -> new Sample(at.event(), at.liveBytes(), layout.size())).toList(),
        placements,
        problem.count() - drawn.length,
        peak,
        gaps(atPeak, layout.size()),
        holders.largest());
  }

  private Placement placement(Layout layout, int buffer, Span use) {
    long offset = layout.offset(buffer) + use.from();
    return new Placement(
        problem.name(buffer), use.lower(), use.upper(), offset, use.to() - use.from());
  }

  private static List<Gap> gaps(List<Placement> live, long size) {
    live.sort(Comparator.comparingLong(Placement::offset));
    List<Gap> gaps = new ArrayList<>();
    long reached = 0;
    for (Placement placement : live) {
      gaps.add(new Gap(reached, placement.offset() - reached));
      reached = placement.offset() + placement.size();
    }
    gaps.add(new Gap(reached, size - reached));
    gaps.removeIf(gap -> gap.size() == 0);
    gaps.sort(Comparator.comparingLong(Gap::size).reversed());
    return gaps;
  }

  private int[] largestBuffers() {
    return buffers()
        .boxed()
        .sorted(Comparator.<Integer>comparingLong(problem::size).reversed())
        .limit(MOST_DRAWN)
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** Returns each time at which a use starts or ends, in order. */
  private long[] times() {
    long[] all =
        buffers()
            .mapToObj(problem::uses)
            .flatMap(List::stream)
            .flatMapToLong(use -> LongStream.of(use.lower(), use.upper()))
            .sorted()
            .toArray();
    return IntStream.range(0, all.length)
        .filter(i -> i == 0 || all[i] != all[i - 1])
        .mapToLong(i -> all[i])
        .toArray();
  }

  private IntStream buffers() {
    return IntStream.range(0, problem.count());
  }
}
