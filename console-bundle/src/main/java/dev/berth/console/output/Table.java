package dev.berth.console.output;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Text in aligned columns. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();
  private final boolean[] alignRight;

  /** Starts a table. A heading that begins with {@code >} aligns its column to the right. */
  public Table(List<String> headings) {
    alignRight = new boolean[headings.size()];
    List<String> first = new ArrayList<>();
    for (String heading : headings) {
      alignRight[first.size()] = heading.startsWith(">");
      first.add(heading.startsWith(">") ? heading.substring(1) : heading);
    }
    rows.add(first);
  }

  /** Adds a row with one cell for each heading, and returns this table. */
  public Table row(List<String> cells) {
    rows.add(cells.stream().map(Table::printable).toList());
    return this;
  }

  /** Replaces control characters, so that a name can neither break a line nor drive a terminal. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    text.codePoints().forEach(c -> safe.appendCodePoint(Character.isISOControl(c) ? '?' : c));
    return safe.toString();
  }

  @Override
  public String toString() {
    int[] widths = new int[alignRight.length];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringJoiner lines = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        line.add(alignRight[column] ? padding + cell : cell + padding);
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines.toString();
  }
}
