package dev.berth.console.trace;

import dev.berth.console.command.Invocation;
import dev.berth.console.output.ProgressBar;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.HeapBudget;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.file.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The file that a command reads, and the files that it derives from it. */
final class Source {
  @Parameters(index = "0", paramLabel = "FILE", description = "The file to read, gzipped or not.")
  private Path file;

  @Option(
      names = "--trace-device",
      paramLabel = "N",
      description = "Which device of a PyTorch snapshot to take. Default: the busiest.")
  private @Nullable Integer device;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Also write a page of pictures that needs no network.")
  private @Nullable Path report;

  /** Reads the file with one of the readers, showing progress. */
  <T> T read(Invocation invocation, BiFunction<InputFile, OptionalInt, T> reader) {
    long length = file.toFile().length();
    try (ProgressBar bar = invocation.progress("reading " + name())) {
      InputFile input = InputFile.open(file, done -> bar.update(done, length));
      return reader.apply(input, device == null ? OptionalInt.empty() : OptionalInt.of(device));
    }
  }

  /** Refuses the file if the work on it would take more of the Java heap than one file may. */
  void requireHeap(long bytes) {
    new HeapBudget(file.toString()).take(bytes);
  }

  /** Returns the file's name without its folders. */
  String name() {
    return String.valueOf(file.getFileName());
  }

  /** Starts the report, or returns null if none is wanted. */
  @Nullable OutputFile report() throws IOException {
    return create(report);
  }

  /** Starts a file beside the report, or returns null if none is wanted. */
  @Nullable OutputFile output(@Nullable Path path) throws IOException {
    if (path != null
        && report != null
        && path.toAbsolutePath().normalize().equals(report.toAbsolutePath().normalize())) {
      throw new BadFileException(path.toString(), "this is the report too; choose another name");
    }
    return create(path);
  }

  private @Nullable OutputFile create(@Nullable Path path) throws IOException {
    if (path == null) {
      return null;
    } else if (Files.isRegularFile(path) && Files.exists(file) && Files.isSameFile(path, file)) {
      throw new BadFileException(path.toString(), "this is the input; choose another name");
    }
    return OutputFile.create(path);
  }
}
