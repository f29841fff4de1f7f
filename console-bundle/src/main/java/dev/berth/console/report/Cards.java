package dev.berth.console.report;

import dev.berth.Sizes;
import dev.berth.trace.file.Counts;
import dev.berth.trace.history.Holder;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The sections that several reports share. */
final class Cards {
  private static final int MOST_GAPS = 10;

  private Cards() {}

  /** One line of a bar chart. */
  record Bar(String name, long bytes, String note) {}

  static Html card(String title, String note, Html body) {
    return Html.of(
        "<section class='card'><div class='head'><h2>%s</h2><p>%s</p></div>%s</section>",
        title, note, body);
  }

  static Html pair(Html left, Html right) {
    return Html.of("<div class='pair'>%s%s</div>", left, right);
  }

  static Html holders(String title, List<Holder> holders) {
    List<Bar> bars =
        holders.stream()
            .map(each -> new Bar(each.name(), each.bytes(), Counts.of(each.buffers(), "buffer")))
            .toList();
    return card(title, holders.isEmpty() ? "Nothing is live." : "", bars("live", bars));
  }

  /** Shows the largest gaps, and how much of the idle memory one request could use. */
  static Html gaps(String title, List<Bar> gaps) {
    long idle = gaps.stream().mapToLong(Bar::bytes).sum();
    if (idle == 0) {
      return card(title, "None: every byte is in use.", Html.EMPTY);
    }
    List<Bar> largest =
        gaps.stream()
            .sorted(Comparator.comparingLong(Bar::bytes).reversed())
            .limit(MOST_GAPS)
            .toList();
    String note =
        "%s idle in %s, %s of it in the largest"
            .formatted(
                Sizes.format(idle),
                Counts.of(gaps.size(), "gap"),
                percent(largest.getFirst().bytes(), idle));
    return card(title, note, bars("gap", largest));
  }

  static Html bars(String colour, List<Bar> bars) {
    long longest = bars.stream().mapToLong(Bar::bytes).max().orElse(0);
    return Html.of(
        "<table class='bars %s'>%s</table>",
        colour, Html.join(bars.stream().map(bar -> row(bar, longest))));
  }

  private static Html row(Bar bar, long longest) {
    return Html.of(
        "<tr><th scope='row'>%s</th><td class='bar'><i style='width:%s'></i></td>"
            + "<td>%s</td><td class='note'>%s</td></tr>",
        bar.name(), percent(bar.bytes(), longest), Sizes.format(bar.bytes()), bar.note());
  }

  /** Nothing out of nothing counts as all of it. */
  static String percent(long part, long whole) {
    // Rounded down, so that only the whole reads as 100%.
    double tenths = whole == 0 ? 1000 : Math.floor(1000.0 * part / whole);
    return String.format(Locale.ROOT, "%.1f%%", tenths / 10);
  }
}
