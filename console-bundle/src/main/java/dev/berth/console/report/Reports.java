package dev.berth.console.report;

import dev.berth.PoolSnapshot;
import dev.berth.Sizes;
import dev.berth.console.report.Cards.Bar;
import dev.berth.console.report.Timeline.View;
import dev.berth.plan.PlanResult;
import dev.berth.plan.Problem;
import dev.berth.trace.explain.Explanation;
import dev.berth.trace.explain.Failure;
import dev.berth.trace.file.Counts;
import dev.berth.trace.replay.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.SequencedMap;

/** Each method returns one HTML page that needs no network, to be saved as UTF-8. */
public final class Reports {
  private static final int MOST_FAILURES = 5;

  private Reports() {}

  /** Shows strategies side by side. There is at least one run, and each has its history. */
  public static String replay(
      String file, long peakLiveBytes, List<Run> runs, List<String> warnings) {
    // Not by size: that would always open on direct, which is no pool at all.
    List<View> views =
        runs.stream()
            .map(run -> view(run, peakLiveBytes))
            .sorted(Comparator.comparing(view -> !view.fault().isEmpty()))
            .toList();
    View first = views.getFirst();
    Page page =
        new Page("replay", file)
            .figure("events", Counts.of(first.history().events()))
            .figure("peak live", Sizes.format(peakLiveBytes))
            .figure("reserved by " + first.name(), Sizes.format(first.bytes()));
    return compare(page.warnings(warnings), views, "event");
  }

  /** Shows planners side by side. There is at least one result, and all share their problem. */
  public static String plan(
      String file, List<PlanResult> results, OptionalLong capacity, List<String> warnings) {
    Problem problem = results.getFirst().layout().problem();
    LayoutHistory histories = new LayoutHistory(problem);
    List<View> views =
        results.stream()
            .map(result -> view(result, histories))
            .sorted(Comparator.comparingLong(View::bytes))
            .toList();
    View best = views.getFirst();
    Page page =
        new Page("plan", file)
            .figure("buffers", Counts.of(problem.count()))
            .figure("lower bound", Sizes.format(problem.lowerBound()))
            .figure("layout by " + best.name(), Sizes.format(best.bytes()));
    capacity.ifPresent(bytes -> page.figure("capacity", Sizes.format(bytes)));
    return compare(page.warnings(warnings), views, "time");
  }

  /**
   * Shows a PyTorch run and why it failed.
   *
   * @param alternatives the bytes that other ways to place the buffers would have needed, by name
   */
  public static String explain(
      String file, Explanation run, SequencedMap<String, Long> alternatives) {
    Page page =
        new Page("explain", file)
            .figure("device", Integer.toString(run.device()))
            .figure("peak live", Sizes.format(run.peakLiveBytes()))
            .figure("peak reserved", Sizes.format(run.peakReservedBytes()))
            .figure("live at the end", Sizes.format(run.finalLiveBytes()))
            .figure("segments", Counts.of(run.segments()))
            .warnings(run.warnings());
    List<Failure> failures = run.failures();
    failures.stream().limit(MOST_FAILURES).map(Reports::failure).forEach(page::add);
    if (failures.size() > MOST_FAILURES) {
      String more = Counts.of(failures.size() - MOST_FAILURES, "later failure");
      page.warnings(List.of("The chart marks " + more + " too; --json explains each."));
    }
    List<Bar> bars = new ArrayList<>();
    bars.add(needed("PyTorch", run.peakReservedBytes(), run));
    alternatives.forEach((name, bytes) -> bars.add(needed(name, bytes, run)));
    page.add(Cards.card("Peak reserved, by allocator", "", Cards.bars("live", bars)));
    View view = new View("PyTorch", run.peakReservedBytes(), List.of(), "", run.history());
    return Timeline.render(
        page, List.of(view), "event", failures.stream().map(Failure::event).toList());
  }

  /** Shows a live pool's blocks, gaps and holders. */
  public static String snapshot(PoolSnapshot snapshot) {
    return PoolPage.render(snapshot);
  }

  /** The page opens on the first view. */
  private static String compare(Page page, List<View> views, String clock) {
    View first = views.getFirst();
    if (views.size() == 1 && !first.fault().isEmpty()) {
      page.warnings(List.of(first.name() + ": " + first.fault()));
    }
    return Timeline.render(page, views, clock, List.of());
  }

  private static View view(Run run, long peakLiveBytes) {
    List<String> facts = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    if (run.failedAllocations() > 0) {
      faults.add(Counts.of(run.failedAllocations(), "failed allocation"));
    } else {
      facts.add(Cards.percent(peakLiveBytes, run.peakReservedBytes()) + " used");
    }
    if (run.corruptBuffers() > 0) {
      faults.add(Counts.of(run.corruptBuffers(), "corrupt buffer"));
    }
    facts.add(Counts.of(run.deviceCalls(), "device call"));
    if (run.movedBuffers() > 0) {
      facts.add(Counts.of(run.movedBuffers(), "move"));
    }
    return new View(
        run.strategy(),
        run.peakReservedBytes(),
        facts,
        String.join(", ", faults),
        run.history().orElseThrow());
  }

  private static View view(PlanResult result, LayoutHistory histories) {
    long size = result.layout().size();
    List<String> facts = new ArrayList<>();
    facts.add(
        Cards.percent(result.layout().problem().lowerBound(), size)
            + (result.isOptimal() ? ", optimal" : " used"));
    facts.add(String.format(Locale.ROOT, "%.2f s", result.elapsed().toMillis() / 1000.0));
    String fault =
        switch (result.outcome()) {
          case OPTIMAL, FEASIBLE -> "";
          case IMPOSSIBLE -> "no layout fits the capacity";
          case NOT_FOUND -> "exceeds the capacity";
        };
    return new View(result.planner(), size, facts, fault, histories.of(result.layout()));
  }

  private static Bar needed(String name, long bytes, Explanation run) {
    return new Bar(name, bytes, Cards.percent(run.peakLiveBytes(), bytes) + " used");
  }

  private static Html failure(Failure failure) {
    return Html.of(
        "<section class='card failed'><h2>Out of memory at event %s: %s</h2>"
            + "<p><code>%s</code> asked for %s, with %s live and %s reserved. %s</p></section>",
        Counts.of(failure.event()),
        failure.verdict(),
        failure.requester(),
        Sizes.format(failure.requestedBytes()),
        Sizes.format(failure.liveBytes()),
        Sizes.format(failure.reservedBytes()),
        failure.reason());
  }
}
