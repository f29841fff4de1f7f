package dev.berth.trace.format;

import dev.berth.trace.event.Trace;
import dev.berth.trace.event.TraceBuilder;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.HeapBudget;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.pickle.PickleReader;
import dev.berth.trace.table.Schema;
import dev.berth.trace.table.TableReader;
import dev.berth.trace.torch.TorchRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * What a file holds, as a trace or as lifetimes, whichever the file itself was. Every failure is a
 * {@link BadFileException}. For one thread.
 */
public final class Workload {
  private final String file;
  private final Content content;
  private final List<String> warnings;

  private sealed interface Content {}

  private record Events(Trace trace) implements Content {}

  private record Rectangles(Lifetimes lifetimes) implements Content {}

  private Workload(InputFile file, Content content, List<String> warnings) {
    this.file = file.name();
    this.content = content;
    this.warnings = warnings;
  }

  /**
   * Reads an allocation log, lifetimes or a PyTorch snapshot, recognised by content, and closes the
   * file.
   *
   * @param device which device of a snapshot to take, if not the busiest
   */
  public static Workload read(InputFile file, OptionalInt device) {
    return read(file, device, LogReader.SCHEMA);
  }

  private static Workload read(InputFile file, OptionalInt device, Schema log) {
    try (file) {
      if (PickleReader.recognises(file)) {
        TorchRun run = TorchRun.read(file, device);
        return new Workload(file, new Events(run.trace()), new ArrayList<>(run.warnings()));
      }
      ForeignFormats.refuse(file);
      if (device.isPresent()) {
        throw new BadFileException(
            file.name(), "only a PyTorch snapshot has devices to choose from");
      }
      var table = new TableReader(file, List.of(log, LifetimesReader.SCHEMA));
      List<String> warnings = new ArrayList<>();
      Content content =
          table.schema().equals(log)
              ? new Events(new LogReader(file, table).read(warnings::add))
              : new Rectangles(new LifetimesReader(file, table).read(warnings::add));
      warnings.addAll(table.warnings());
      return new Workload(file, content, warnings);
    } catch (IOException e) {
      throw new BadFileException(file.name(), e);
    }
  }

  /** Reads like {@link #read(InputFile, OptionalInt)}, but soon refuses a log too long to plan. */
  public static Workload readToPlan(InputFile file, OptionalInt device) {
    return read(file, device, LogReader.SCHEMA_TO_PLAN);
  }

  /** Returns the events. Of lifetimes, frees come before the allocations of the same time. */
  public Trace trace() {
    return switch (content) {
      case Events(Trace trace) -> trace;
      case Rectangles(Lifetimes lifetimes) -> {
        if (Conversions.hasConstraints(lifetimes.problem())) {
          warnings.add("a trace has no alignments, fixed offsets or gaps, so they are left out");
        }
        yield Conversions.toTrace(
            lifetimes.problem(), new TraceBuilder(file, new HeapBudget(file)));
      }
    };
  }

  /** Returns the lifetimes. Of a trace, time is counted in events. */
  public Lifetimes lifetimes() {
    return switch (content) {
      case Rectangles(Lifetimes lifetimes) -> lifetimes;
      case Events(Trace trace) -> Lifetimes.of(trace, file);
    };
  }

  /** Returns what the user should know about the reading and the conversions so far. */
  public List<String> warnings() {
    return warnings.stream().map(warning -> file + ": " + warning).toList();
  }
}
