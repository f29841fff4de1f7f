package dev.berth.benchmarks.run;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.berth.Sizes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Sets each subject beside Berth, in a table for each piece of work. */
final class Report {
  private Report() {}

  static String of(List<Row> rows) {
    StringBuilder text = new StringBuilder();
    line(text, "", "time", "error", "/ berth", "x 1 thread", "99.9%", "held", "garbage");
    Map<String, List<Row>> groups =
        rows.stream().collect(groupingBy(Row::work, LinkedHashMap::new, toList()));
    groups.forEach(
        (work, group) -> {
          text.append(work).append('\n');
          group.forEach(row -> line(text, row, berthTime(group), scaling(row, rows)));
        });
    return text.append(
            """

            / berth: the time over Berth's; above 1, Berth is faster.
            x 1 thread: the throughput of all threads over that of one.
            garbage: Java heap allocated per operation.
            """)
        .toString();
  }

  private static double berthTime(List<Row> group) {
    return group.stream()
        .filter(row -> row.subject().startsWith("berth"))
        .mapToDouble(Row::time)
        .findFirst()
        .orElse(Double.NaN);
  }

  private static double scaling(Row row, List<Row> rows) {
    return rows.stream()
        .filter(one -> row.threads() > 1 && one.threads() == 1)
        .filter(one -> one.family().equals(row.family()) && one.subject().equals(row.subject()))
        .mapToDouble(one -> row.threads() * one.time() / row.time())
        .findFirst()
        .orElse(Double.NaN);
  }

  private static void line(StringBuilder text, Row row, double berthTime, double scaling) {
    line(
        text,
        row.subject(),
        figure("%,.1f", row.time(), " " + row.unit()),
        figure("%.0f", 100 * row.error() / row.time(), "%"),
        figure("%,.2f", row.time() / berthTime, ""),
        figure("%.2f", scaling, ""),
        figure("%,.0f", row.tail(), " " + row.unit()),
        Double.isNaN(row.heldBytes()) ? "" : Sizes.format((long) row.heldBytes()),
        figure("%,.0f", row.garbage(), " B"));
  }

  private static void line(StringBuilder text, Object... cells) {
    String line = "  %-22s %14s %7s %9s %10s %12s %11s %11s".formatted(cells);
    text.append(line.stripTrailing()).append('\n');
  }

  private static String figure(String format, double value, String suffix) {
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, format, value) + suffix;
  }
}
