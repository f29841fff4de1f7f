package dev.berth.console.output;

import dev.berth.Sizes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Describes a kind of row once, for both its table and its JSON.
 *
 * <p>Each column has a JSON key and a table heading. One with an empty heading is in the JSON only.
 *
 * @param <T> the type of the rows
 */
public final class Columns<T> {
  /** The size that stands for a cap that is not set, or a figure that is not known. */
  public static final long NO_SIZE = Long.MAX_VALUE;

  private static final String NONE = "-";

  private record Column<T>(
      String key,
      String heading,
      Function<T, @Nullable Object> value,
      Function<Object, String> cell) {}

  private final List<Column<T>> columns = new ArrayList<>();

  /**
   * Adds a column of names, flags or lists. Enums are in lower case. Empty text is null in JSON,
   * and null is a dash in the table.
   */
  public Columns<T> text(String key, String heading, Function<T, @Nullable Object> value) {
    Function<T, @Nullable Object> plain =
        row -> {
          Object raw = value.apply(row);
          if (raw instanceof Enum<?> choice) {
            return choice.name().toLowerCase(Locale.ROOT);
          }
          return "".equals(raw) ? null : raw;
        };
    return add(key, heading, plain, Columns::words);
  }

  /** Adds a column of whole numbers. */
  public Columns<T> count(String key, String heading, ToLongFunction<T> value) {
    return add(
        key, right(heading), value::applyAsLong, n -> String.format(Locale.ROOT, "%,d", (Long) n));
  }

  /** Adds a column of sizes. {@link #NO_SIZE} is null in JSON, and a dash in the table. */
  public Columns<T> bytes(String key, String heading, ToLongFunction<T> value) {
    Function<T, @Nullable Object> unlessUnlimited =
        row -> value.applyAsLong(row) == NO_SIZE ? null : value.applyAsLong(row);
    return add(key, right(heading), unlessUnlimited, n -> Sizes.format((Long) n));
  }

  /** Adds a column of fractions, which the table shows with a format such as {@code %.3f}. */
  public Columns<T> number(String key, String heading, String format, ToDoubleFunction<T> value) {
    return add(
        key, right(heading), value::applyAsDouble, n -> String.format(Locale.ROOT, format, n));
  }

  /** Returns one row as a JSON object. */
  public Fields fields(T row) {
    Fields fields = new Fields();
    columns.forEach(column -> fields.and(column.key(), column.value().apply(row)));
    return fields;
  }

  /** Returns the rows as a JSON array. */
  public List<Fields> json(Collection<? extends T> rows) {
    return rows.stream().map(this::fields).toList();
  }

  /** Returns the rows as a table. */
  public String table(Collection<? extends T> rows) {
    List<Column<T>> shown = columns.stream().filter(c -> !c.heading().isEmpty()).toList();
    Table table = new Table(shown.stream().map(Column::heading).toList());
    for (T row : rows) {
      table.row(shown.stream().map(column -> cell(column, row)).toList());
    }
    return table.toString();
  }

  private String cell(Column<T> column, T row) {
    Object value = column.value().apply(row);
    return value == null ? NONE : column.cell().apply(value);
  }

  private Columns<T> add(
      String key,
      String heading,
      Function<T, @Nullable Object> value,
      Function<Object, String> cell) {
    columns.add(new Column<>(key, heading, value, cell));
    return this;
  }

  private static String right(String heading) {
    return heading.isEmpty() ? heading : ">" + heading;
  }

  private static String words(Object value) {
    String text =
        switch (value) {
          case Boolean flag -> flag ? "yes" : "no";
          case Collection<?> items ->
              items.stream().map(String::valueOf).collect(Collectors.joining(", "));
          default -> value.toString();
        };
    return text.isEmpty() ? NONE : text;
  }
}
