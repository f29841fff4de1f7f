package dev.berth.trace.format;

import dev.berth.plan.Layout;
import dev.berth.plan.Problem;
import dev.berth.trace.event.Trace;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.table.TableWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A planning problem, with the table that it came from. Immutable. */
public final class Lifetimes {
  private final Problem problem;
  private final List<String> header;
  private final int offsetColumn;
  private final IntFunction<List<String>> rows;

  /** {@code offsetColumn} is -1 if the table has none. */
  Lifetimes(
      Problem problem, List<String> header, int offsetColumn, IntFunction<List<String>> rows) {
    this.problem = problem;
    this.header = header;
    this.offsetColumn = offsetColumn;
    this.rows = rows;
  }

  /**
   * Returns a trace's lifetimes, in which time is counted in events.
   *
   * @throws BadFileException under the name {@code file}, if they are past a limit
   */
  public static Lifetimes of(Trace trace, String file) {
    Problem problem = Conversions.toProblem(trace, file);
    return new Lifetimes(
        problem,
        List.of("id", "lower", "upper", "size"),
        -1,
        buffer ->
            List.of(
                Integer.toString(buffer),
                Long.toString(problem.lower(buffer)),
                Long.toString(problem.upper(buffer)),
                Long.toString(problem.size(buffer))));
  }

  /** Returns the problem, whose buffers are the table's rows in order. */
  public Problem problem() {
    return problem;
  }

  /**
   * Writes the table, in its own order of rows and columns, with a layout's offsets.
   *
   * @throws java.io.UncheckedIOException if the writer fails
   */
  public void write(Layout layout, Writer out) {
    var table = new TableWriter(out);
    table.write(offsetColumn < 0 ? withOffset(header, "offset") : header);
    for (int buffer = 0; buffer < problem.count(); buffer++) {
      table.write(withOffset(rows.apply(buffer), Long.toString(layout.offset(buffer))));
    }
  }

  private List<String> withOffset(List<String> row, String offset) {
    List<String> cells = new ArrayList<>(row);
    if (offsetColumn < 0) {
      cells.add(offset);
    } else {
      cells.set(offsetColumn, offset);
    }
    return cells;
  }
}
