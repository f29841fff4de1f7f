package dev.berth.trace.format;

import dev.berth.plan.Problem;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.file.Limits;
import dev.berth.trace.table.Column;
import dev.berth.trace.table.Schema;
import dev.berth.trace.table.TableReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lifetimes in MiniMalloc's format. */
final class LifetimesReader {
  private static final Column ID = Column.required("id", "buffer", "buffer_id");
  private static final Column LOWER = Column.required("lower", "begin", "start");
  private static final Column UPPER = Column.required("upper", "end");
  private static final Column INCLUSIVE_END = Column.optional("end");
  private static final Column SIZE = Column.required("size");
  private static final Column ALIGNMENT = Column.optional("alignment");
  private static final Column HINT = Column.optional("hint");
  private static final Column OFFSET = Column.optional("offset");
  private static final Column GAPS = Column.optional("gaps");

  static final Schema SCHEMA =
      new Schema(
          "a table of lifetimes",
          List.of(ID, LOWER, UPPER, SIZE, ALIGNMENT, HINT, OFFSET, GAPS),
          Limits.BUFFERS,
          "buffers");

  private static final Pattern GAP =
      Pattern.compile("(-?\\d{1,18})-(-?\\d{1,18})(?:@(\\d{1,18}):(\\d{1,18}))?");
  private static final Pattern SPACES = Pattern.compile("\\s+");
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");
  private static final int ROW_BYTES = 200;
  private static final int GAP_BYTES = 200;

  private final InputFile file;
  private final TableReader table;
  private final Problem.Builder problem = Problem.builder();
  private final Cells cells;
  private final int id;
  private final int lower;
  private final int upper;
  private final int size;
  private final int alignment;
  private final int hint;
  private final int offset;
  private final int gaps;

  /** 1 if the table's ends are inclusive, those of gaps too, as MiniMalloc reads them. */
  private final int pastEnd;

  LifetimesReader(InputFile file, TableReader table) {
    this.file = file;
    this.table = table;
    cells = new Cells(table.names().size(), file.budget());
    id = table.find(ID);
    lower = table.find(LOWER);
    upper = table.find(UPPER);
    size = table.find(SIZE);
    alignment = table.find(ALIGNMENT);
    hint = table.find(HINT);
    offset = table.find(OFFSET);
    gaps = table.find(GAPS);
    pastEnd = table.find(INCLUSIVE_END) < 0 ? 0 : 1;
  }

  Lifetimes read(Consumer<String> warnings) throws IOException {
    long sum = 0;
    while (table.next()) {
      long bytes = table.wholeNumber(size);
      if (bytes == sum && sum > 0 && isTotal()) {
        warnings.accept("line " + table.line() + ": skipped a row of totals");
      } else {
        readRow();
        sum += bytes;
      }
    }
    try {
      return new Lifetimes(problem.build(), table.names(), offset, cells::row);
    } catch (IllegalArgumentException e) {
      throw new BadFileException(file.name(), Objects.toString(e.getMessage()));
    }
  }

  /** A spreadsheet's sum has a label, or else nothing that a buffer has. */
  private boolean isTotal() {
    return TOTAL.matcher(table.text(id)).matches()
        || (table.isEmpty(id) && table.isEmpty(lower) && table.isEmpty(upper));
  }

  private void readRow() {
    file.budget().take(ROW_BYTES);
    String[] row = new String[table.names().size()];
    Arrays.setAll(row, table::text);
    try {
      long start = number(row, lower);
      long end = number(row, upper);
      if (end == Long.MAX_VALUE && pastEnd > 0) {
        throw table.fault(upper, "is too large");
      }
      row[size] = Long.toString(table.size(size));
      problem.add(start, end + pastEnd, table.size(size)).named(row[id]);
      if (table.hasValue(alignment)) {
        problem.alignedTo(number(row, alignment));
      }
      // A negative hint is a common way to write "none".
      if (table.hasValue(hint) && number(row, hint) >= 0) {
        problem.hintedAt(table.wholeNumber(hint));
      }
      if (table.hasValue(offset)) {
        problem.fixedAt(number(row, offset));
      }
      if (table.hasValue(gaps)) {
        SPACES.splitAsStream(row[gaps]).forEach(this::addGap);
      }
    } catch (BadFileException e) {
      throw e;
    } catch (IllegalArgumentException refused) {
      throw table.fault(Objects.toString(refused.getMessage()));
    }
    cells.add(row);
  }

  /** Reads a number, and keeps it in the plain form in which it is to be written back. */
  private long number(String[] row, int column) {
    long value = table.wholeNumber(column);
    row[column] = Long.toString(value);
    return value;
  }

  private void addGap(String text) {
    Matcher gap = GAP.matcher(text);
    if (!gap.matches()) {
      throw table.fault("gap " + BadFileException.quote(text) + " is not L-U or L-U@a:b");
    }
    file.budget().take(GAP_BYTES);
    long from = Long.parseLong(gap.group(1));
    long to = Long.parseLong(gap.group(2)) + pastEnd;
    if (gap.group(3) == null) {
      problem.gap(from, to);
    } else {
      problem.gap(from, to, Long.parseLong(gap.group(3)), Long.parseLong(gap.group(4)));
    }
  }
}
