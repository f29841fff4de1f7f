package dev.berth.trace.table;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.Counts;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.file.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a CSV table row by row, whatever its encoding, separator and order of columns. Every fault
 * is a {@link BadFileException} with the line. For one thread; the caller closes the file.
 */
public final class TableReader {
  /** A spreadsheet can leave a million rows of bare separators. */
  private static final int MOST_EMPTY_ROWS = 5_000_000;

  /** A table this long is counted first, which is many times quicker than reading it. */
  private static final int ROWS_BEFORE_COUNTING = 500_000;

  private static final Pattern RULE = Pattern.compile("(:?-{2,}+:?)?");
  private static final List<String> MISSING = List.of("na", "n/a", "#n/a", "nan", "null", "none");

  private final InputFile file;
  private final Text text;
  private final Schema schema;
  private final WholeNumbers numbers;
  private final Row row;
  private final Iterator<Row> rows;
  private final List<String> names;
  private final List<String> keys;
  private final long headerLine;
  private final long filledLinesAbove;
  private final int cellsRequired;
  private long dataRows;
  private long firstRepeatedHeader;
  private long firstHashedRow;
  private long hashedRows;
  private long emptyRowsAllowed = MOST_EMPTY_ROWS;

  /** Finds the header of one of the schemas, and stands before the first data row. */
  public TableReader(InputFile file, List<Schema> schemas) throws IOException {
    this.file = file;
    text = new Text(file);
    Header header = Header.find(file.name(), text.head(), schemas);
    schema = header.schema();
    headerLine = header.line();
    String above = text.head().substring(0, header.start());
    filledLinesAbove =
        above.lines().filter(line -> line.chars().anyMatch(Character::isLetterOrDigit)).count();
    String below = text.head().substring(header.start());
    numbers = new WholeNumbers(header.separator(), below);
    text.skip(header.start());
    row = new Row(file.name(), header.line() - 1);
    rows =
        CsvReader.builder()
            .fieldSeparator(header.separator())
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            // This selects FastCSV's slower parser, so only files with quotes pay for it.
            .trimWhitespacesAroundQuotes(below.indexOf('"') >= 0)
            .maxBufferSize(2 * Limits.LINE_LENGTH)
            .build(row, text)
            .iterator();
    parseRow();
    names = IntStream.range(0, row.filledCells()).mapToObj(this::text).toList();
    keys = names.stream().map(Column::key).toList();
    if (!schema.missingFrom(keys).isEmpty()) {
      throw fault("quotes join the header's names into one cell; split the columns and save again");
    }
    cellsRequired =
        1 + schema.columns().stream().filter(Column::required).mapToInt(this::find).max().orElse(0);
  }

  /** Returns the schema that the header has. */
  public Schema schema() {
    return schema;
  }

  /** Returns the header's cells. */
  public List<String> names() {
    return names;
  }

  /** Returns a column's position, or -1 if an optional column is absent. */
  public int find(Column column) {
    int[] found =
        IntStream.range(0, keys.size()).filter(i -> column.isNamedBy(keys.get(i))).toArray();
    if (found.length > 1) {
      String both = quotedName(found[0]) + " and " + quotedName(found[1]);
      throw new BadFileException(
          file.name(), headerLine, "columns " + both + " stand for the same thing; remove one");
    }
    return found.length == 0 ? -1 : found[0];
  }

  /**
   * Moves to the next data row, past empty rows, comments and headers, and tells whether there is
   * one.
   */
  public boolean next() throws IOException {
    while (parseRow()) {
      if (row.filledCells() > 0 && !isComment() && !skipsHeading()) {
        checkShape();
        if (row.length(0) > 0 && row.charAt(0, 0) == '#' && hashedRows++ == 0) {
          firstHashedRow = row.line();
        }
        countRow();
        return true;
      } else if (--emptyRowsAllowed < 0) {
        throw fault("past the limit of " + Counts.of(MOST_EMPTY_ROWS) + " empty rows");
      }
    }
    return false;
  }

  /** Returns what was doubtful about the rows so far. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (dataRows == 0) {
      warnings.add("the table has a header but no rows");
    }
    if (firstRepeatedHeader > 0) {
      warnings.add(
          "line "
              + firstRepeatedHeader
              + ": the header is repeated; all rows are read as one table");
    }
    // When every row begins so, the mark is part of their names.
    if (hashedRows > 0 && hashedRows < dataRows) {
      warnings.add(
          "read %s with a leading # as data (first on line %d); delete a row to leave it out"
              .formatted(Counts.of(hashedRows, "row"), firstHashedRow));
    }
    return warnings;
  }

  /** Returns the line on which the row starts. */
  public long line() {
    return row.line();
  }

  /** Refuses a row that ends before a column. */
  public void requireCell(int column) {
    if (column >= row.cells()) {
      throw fault(
          "the row has " + row.cells() + " of " + names.size() + " cells; is the file cut off?");
    }
  }

  /** Tells whether a cell is empty or its column absent. */
  public boolean isEmpty(int column) {
    return row.length(column) == 0;
  }

  /** Tells whether a cell has a value: it is neither empty nor a data frame's word for that. */
  public boolean hasValue(int column) {
    return !isEmpty(column) && MISSING.stream().noneMatch(word -> is(column, word));
  }

  /** Tells whether a cell is this lower-case text, in any letter case. */
  public boolean is(int column, String expected) {
    if (row.length(column) != expected.length()) {
      return false;
    }
    for (int i = 0; i < expected.length(); i++) {
      if (Character.toLowerCase(row.charAt(column, i)) != expected.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns a cell's text, without the guard that {@link TableWriter} puts before a formula. */
  public String text(int column) {
    return TableWriter.unguard(row.text(column));
  }

  /** Returns a cell's letters and digits in lower case, for comparing with keywords. */
  public String keyword(int column) {
    return Column.key(row.text(column));
  }

  /** Returns a cell as a whole number. */
  public long wholeNumber(int column) {
    int length = row.length(column);
    boolean plain = length > 0 && length <= 18;
    long value = 0;
    for (int i = 0; plain && i < length; i++) {
      int digit = row.charAt(column, i) - '0';
      plain = digit >= 0 && digit <= 9;
      value = value * 10 + digit;
    }
    try {
      return plain ? value : numbers.parse(row.text(column));
    } catch (NumberFormatException e) {
      throw fault(column, requireNonNull(e.getMessage()));
    }
  }

  /** Returns a cell as the size of a buffer. */
  public long size(int column) {
    long size = wholeNumber(column);
    if (size < 0) {
      throw fault(column, "is negative");
    } else if (size > Limits.BUFFER_BYTES) {
      throw fault(column, "is past the limit of 2^44 bytes a buffer");
    }
    return size;
  }

  /** Returns a cell as 64 bits in hexadecimal, with or without {@code 0x}. */
  public long hexadecimal(int column) {
    int length = row.length(column);
    boolean prefixed =
        length > 2 && row.charAt(column, 0) == '0' && (row.charAt(column, 1) | ' ') == 'x';
    boolean valid = length > 0;
    long value = 0;
    for (int i = prefixed ? 2 : 0; valid && i < length; i++) {
      int digit = Character.digit(row.charAt(column, i), 16);
      valid = digit >= 0 && value >>> 60 == 0;
      value = value << 4 | digit;
    }
    if (!valid) {
      throw fault(column, "is not a 64-bit hexadecimal number");
    }
    return value;
  }

  /** Returns the exception for a fault in this row. */
  public BadFileException fault(String cause) {
    return new BadFileException(file.name(), row.line(), cause);
  }

  /** Returns the exception for a fault in a cell; {@code cause} reads on from the cell's text. */
  public BadFileException fault(int column, String cause) {
    return fault(
        isEmpty(column)
            ? "the " + quotedName(column) + " cell is empty"
            : BadFileException.quote(row.text(column))
                + " in column "
                + quotedName(column)
                + " "
                + cause);
  }

  private String quotedName(int column) {
    return BadFileException.quote(names.get(column));
  }

  private boolean parseRow() throws IOException {
    long previousLine = row.line();
    try {
      if (rows.hasNext()) {
        rows.next();
        return true;
      }
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      throw explain(e);
    }
    // FastCSV takes the end of the file for a closing quote, which would swallow rows silently.
    if (row.endsQuoted() && text.lastVisible() != '"') {
      throw new BadFileException(file.name(), previousLine, "a quote is never closed");
    }
    return false;
  }

  /** FastCSV wraps whatever goes wrong in a row, and tells its own faults apart only in words. */
  private RuntimeException explain(CsvParseException wrapper) {
    Throwable cause = Objects.requireNonNullElse(wrapper.getCause(), wrapper);
    if (cause instanceof RuntimeException ours && !(cause instanceof CsvParseException)) {
      return ours;
    }
    return String.valueOf(cause.getMessage()).contains("closing quote")
        ? fault("text follows a closing quote; a quote inside a quoted cell must be doubled")
        : Row.tooLong(file.name(), row.line());
  }

  /** A comment, or the fence of a table copied from Markdown, that cannot be a data row. */
  private boolean isComment() {
    return row.filledCells() < cellsRequired
        && (row.text(0).startsWith("#") || row.text(0).startsWith("```"));
  }

  /** Skips the header again, as in joined files or under a comment that lists it, or its rule. */
  private boolean skipsHeading() {
    if (row.filledCells() != names.size() || hasNumber()) {
      return false;
    }
    boolean repeated =
        keys.getFirst().endsWith(keyword(0))
            && IntStream.range(1, keys.size()).allMatch(i -> keys.get(i).equals(keyword(i)));
    if (repeated && dataRows > 0 && firstRepeatedHeader == 0) {
      firstRepeatedHeader = row.line();
    }
    return repeated
        || IntStream.range(0, names.size()).allMatch(i -> RULE.matcher(row.text(i)).matches());
  }

  /** A quick way past nearly every data row. */
  private boolean hasNumber() {
    for (int cell = 0; cell < row.cells(); cell++) {
      if (row.length(cell) > 0 && Character.isDigit(row.charAt(cell, 0))) {
        return true;
      }
    }
    return false;
  }

  private void checkShape() {
    requireCell(cellsRequired - 1);
    if (row.filledCells() > names.size()) {
      throw fault(
          "the row has "
              + row.filledCells()
              + " cells but the header has "
              + names.size()
              + "; a cell that contains the separator needs quotes");
    }
  }

  private void countRow() throws IOException {
    dataRows++;
    emptyRowsAllowed++;
    if (dataRows > schema.mostRows() || (dataRows == ROWS_BEFORE_COUNTING && isTooLong())) {
      throw new BadFileException(
          file.name(),
          "past the limit of " + Counts.of(schema.mostRows()) + " " + schema.rowsAre());
    }
  }

  private boolean isTooLong() throws IOException {
    // No row is shorter than a character and a separator for each required cell.
    if (file.length().orElse(Long.MAX_VALUE) / (2L * cellsRequired) < schema.mostRows()) {
      return false;
    }
    Optional<InputFile> again = file.reopen();
    if (again.isEmpty()) {
      return false;
    }
    try (InputFile copy = again.get()) {
      long mostLines = filledLinesAbove + 1 + schema.mostRows();
      return Text.countLines(copy, mostLines) > mostLines;
    }
  }
}
