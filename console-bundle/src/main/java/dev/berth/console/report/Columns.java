package dev.berth.console.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A picture's data, by column. Equal columns and equal labels are stored once, so six planners side
 * by side add only their offsets to the page.
 */
final class Columns {
  private final Map<List<?>, Integer> columns = new LinkedHashMap<>();
  private final Map<String, Integer> labels = new LinkedHashMap<>();

  /** Stores one number for each row, and returns the column's index. */
  <T> int numbers(List<T> rows, Function<T, Number> number) {
    return columns.computeIfAbsent(rows.stream().map(number).toList(), _ -> columns.size());
  }

  /** Stores the index of each row's label, and returns the column's index. */
  <T> int labels(List<T> rows, Function<T, String> label) {
    return numbers(rows, row -> labels.computeIfAbsent(label.apply(row), _ -> labels.size()));
  }

  /** Returns the page's data: these columns, and the tables that refer to them by index. */
  Map<String, Object> with(Object tables) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("columns", columns.keySet());
    data.put("labels", labels.keySet());
    data.put("tables", tables);
    return data;
  }
}
