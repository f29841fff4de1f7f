package dev.berth.trace.format;

import dev.berth.trace.event.Trace;
import dev.berth.trace.event.TraceBuilder;
import dev.berth.trace.file.Counts;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.file.Limits;
import dev.berth.trace.table.Column;
import dev.berth.trace.table.Schema;
import dev.berth.trace.table.TableReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads an allocation log of RAPIDS RMM, keeping no row once it has passed. */
final class LogReader {
  private static final Column ACTION = Column.required("Action");
  private static final Column POINTER = Column.required("Pointer");
  private static final Column SIZE = Column.required("Size");
  private static final Column STREAM = Column.optional("Stream");

  static final Schema SCHEMA =
      new Schema(
          "an allocation log", List.of(ACTION, POINTER, SIZE, STREAM), Limits.EVENTS, "events");

  /** Two rows for each buffer that a plan may have. A longer log is refused without being read. */
  static final Schema SCHEMA_TO_PLAN =
      new Schema(
          SCHEMA.name(),
          SCHEMA.columns(),
          2L * Limits.BUFFERS,
          "events, or " + Counts.of(Limits.BUFFERS) + " buffers, a plan");

  private final TableReader table;
  private final int action;
  private final int pointer;
  private final int size;
  private final TraceBuilder trace;
  private final Map<Long, Integer> slotsByPointer = new HashMap<>();
  private long unknownFrees;
  private long firstUnknownFree;
  private long failures;

  LogReader(InputFile file, TableReader table) {
    this.table = table;
    action = table.find(ACTION);
    pointer = table.find(POINTER);
    size = table.find(SIZE);
    trace = new TraceBuilder(file.name(), file.budget());
  }

  Trace read(Consumer<String> warnings) throws IOException {
    int stream = table.find(STREAM);
    while (table.next()) {
      // Nothing needs the stream, but a row that ends before it may have lost digits of its size.
      table.requireCell(stream);
      readRow();
    }
    if (unknownFrees > 0) {
      warnings.accept(
          "skipped "
              + Counts.of(unknownFrees, "free")
              + " of an unknown pointer (first on line "
              + firstUnknownFree
              + "); the log may have begun late");
    }
    if (failures > 0) {
      warnings.accept("left out " + Counts.of(failures, "allocation") + " that had failed");
    }
    return trace.build(_ -> Optional.empty());
  }

  private void readRow() {
    if (table.is(action, "allocate")) {
      allocate();
    } else if (table.is(action, "free")) {
      free();
    } else {
      switch (table.keyword(action)) {
        case "allocate" -> allocate();
        case "free" -> free();
        case "allocatefailure" -> failures++;
        default -> throw table.fault(action, "is not allocate, free or allocate failure");
      }
    }
  }

  private void allocate() {
    long address = address();
    if (address != 0 && slotsByPointer.put(address, trace.allocate(table.size(size))) != null) {
      throw table.fault(pointer, "is allocated again while it is live; is its free missing?");
    }
  }

  private void free() {
    long address = address();
    if (!table.isEmpty(size)) {
      // The pointer says what is freed, but a damaged cell is a sign of a damaged row.
      table.size(size);
    }
    Integer slot = slotsByPointer.remove(address);
    if (slot != null) {
      trace.free(slot);
    } else if (address != 0 && unknownFrees++ == 0) {
      firstUnknownFree = table.line();
    }
  }

  private long address() {
    return table.is(pointer, "(nil)") ? 0 : table.hexadecimal(pointer);
  }
}
