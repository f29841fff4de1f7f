package dev.berth.console.report;

import dev.berth.Sizes;
import dev.berth.console.report.Cards.Bar;
import dev.berth.trace.file.Counts;
import dev.berth.trace.history.Gap;
import dev.berth.trace.history.History;
import dev.berth.trace.history.Placement;
import dev.berth.trace.history.Sample;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Runs over time: side by side as thumbnails, and the chosen one in full. */
final class Timeline {
  private Timeline() {}

  /**
   * One strategy's, planner's or program's run.
   *
   * @param bytes the most memory that it took
   * @param facts short phrases to show under its thumbnail
   * @param fault what went wrong, or the empty string
   */
  record View(String name, long bytes, List<String> facts, String fault, History history) {}

  /**
   * Ends a page with the views, and renders it.
   *
   * @param clock what the time axis counts, such as {@code event}
   * @param marks the times of failures
   */
  static String render(Page page, List<View> views, String clock, List<Long> marks) {
    if (views.size() > 1) {
      long largest = views.stream().mapToLong(View::bytes).max().orElseThrow();
      Html thumbnails = Html.join(views.stream().map(view -> thumbnail(view, largest)));
      page.add(Html.of("<nav aria-label='Runs'>%s</nav>", thumbnails));
    }
    page.add(
        Html.of(
            """
            <section class='card'>
            <div class='head'><h2>Bytes over time</h2>
            <p class='legend'><i class='live'></i>live<i class='reserved'></i>reserved%s</p></div>
            <canvas id='bytes' role='img' aria-label='Live and reserved bytes over time'></canvas>
            <div class='head'><h2>Addresses over time</h2>
            <p class='legend'>Point at a buffer for details, drag to zoom
            <button id='reset' hidden>Show all</button><i class='gap'></i>gap at the peak</p></div>
            <canvas id='map' role='img' aria-label='Each buffer by address and time'></canvas>
            </section>
            """,
            marks.isEmpty() ? Html.EMPTY : Html.of("<i class='failure'></i>out of memory")));
    page.add(Html.join(IntStream.range(0, views.size()).mapToObj(i -> peak(views.get(i), i == 0))));
    Columns columns = new Columns();
    List<Map<String, Object>> tables = views.stream().map(view -> table(view, columns)).toList();
    Map<String, Object> data = columns.with(tables);
    data.put("clock", clock);
    data.put("marks", marks);
    return page.render("timeline.js", data);
  }

  private static Html thumbnail(View view, long largest) {
    return Html.of(
        "<button class='card'><span class='head'><b>%s</b><b>%s</b></span>"
            + "<span class='bar live'><i style='width:%s'></i></span><canvas></canvas>"
            + "<small>%s</small><small class='fault'>%s</small></button>",
        view.name(),
        Sizes.format(view.bytes()),
        Cards.percent(view.bytes(), largest),
        Html.join(view.facts().stream().map(fact -> Html.of("<span>%s</span>", fact))),
        view.fault());
  }

  private static Html peak(View view, boolean shown) {
    History history = view.history();
    List<Bar> gaps =
        history.gapsAtPeak().stream()
            .map(gap -> new Bar("at " + Sizes.format(gap.offset()), gap.size(), ""))
            .toList();
    return Html.of(
        "<div class='peak'%s>%s%s</div>",
        shown ? "" : " hidden",
        history.omittedPlacements() == 0
            ? Html.EMPTY
            : Html.of(
                "<p class='warning'>The picture leaves out the smallest %s.</p>",
                Counts.of(history.omittedPlacements(), "buffer")),
        Cards.pair(
            Cards.holders("Largest holders at the peak", history.holdersAtPeak()),
            Cards.gaps("Gaps at the peak", gaps)));
  }

  private static Map<String, Object> table(View view, Columns columns) {
    History history = view.history();
    List<Placement> buffers = history.placements();
    Map<String, Object> table = new TreeMap<>();
    table.put("label", columns.labels(buffers, Placement::label));
    table.put("start", columns.numbers(buffers, Placement::start));
    table.put("end", columns.numbers(buffers, Placement::end));
    table.put("offset", columns.numbers(buffers, Placement::offset));
    table.put("size", columns.numbers(buffers, Placement::size));
    table.put("time", columns.numbers(history.samples(), Sample::event));
    table.put("live", columns.numbers(history.samples(), Sample::liveBytes));
    table.put("reserved", columns.numbers(history.samples(), Sample::reservedBytes));
    table.put("gapOffset", columns.numbers(history.gapsAtPeak(), Gap::offset));
    table.put("gapSize", columns.numbers(history.gapsAtPeak(), Gap::size));
    table.put("peak", columns.numbers(List.of(history), History::peakEvent));
    return table;
  }
}
