package dev.berth.trace.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a CSV table in which no cell runs as a formula when a spreadsheet opens it. */
public final class TableWriter {
  private static final Pattern FORMULA = Pattern.compile("'*+(?![+-]\\d++\\z)[=+@\\t\\r-]");

  private final CsvWriter csv;

  /** Writes to {@code out}, which the caller closes. */
  public TableWriter(Writer out) {
    csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(out);
  }

  /**
   * Writes one row.
   *
   * @throws java.io.UncheckedIOException if the writer fails
   */
  public void write(List<String> cells) {
    csv.writeRecord(cells.stream().map(TableWriter::guard).toList());
  }

  private static String guard(String cell) {
    return FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell;
  }

  /** Undoes the guard, so that a table reads back as it was. */
  static String unguard(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }
}
