package dev.berth.console.trace;

import dev.berth.BufferInfo;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSnapshot.Piece;
import dev.berth.PoolSnapshot.Segment;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.inspect.BuffersCommand;
import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Json;
import dev.berth.console.output.Table;
import dev.berth.console.report.Reports;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.Counts;
import dev.berth.trace.file.OutputFile;
import dev.berth.trace.torch.SnapshotWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "snapshot",
    description = "Export a live pool as JSON, as a page, or for PyTorch's memory viewer.",
    footer = {"snapshot tensors --json", "snapshot tensors --output tensors.html"})
final class SnapshotCommand implements MemCommand {
  private static final Columns<Piece> PIECES =
      new Columns<Piece>()
          .bytes("offsetBytes", "", Piece::offset)
          .bytes("sizeBytes", "", Piece::size)
          .text("use", "", Piece::use)
          .text("buffer", "", piece -> piece.buffer().map(Operands::name).orElse(null));

  private static final Columns<Segment> SEGMENTS =
      new Columns<Segment>()
          .text("device", "DEVICE", segment -> segment.device().name())
          .count("generation", "GEN", segment -> segment.device().generation())
          .text("segmentAddress", "ADDRESS", segment -> "0x" + Long.toHexString(segment.address()))
          .bytes("sizeBytes", "SIZE", Segment::size)
          .bytes("liveBytes", "LIVE", SnapshotCommand::liveBytes);

  private enum Format {
    JSON,
    HTML,
    PICKLE
  }

  @Parameters(paramLabel = "POOL", description = "The pool to export.")
  private Pool pool;

  @Option(names = "--output", paramLabel = "FILE", description = "A .json, .html or .pickle file.")
  private @Nullable Path output;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "json, html or pickle, where the file's name does not say.")
  private @Nullable Format format;

  @Override
  public Reply run(Invocation invocation) {
    PoolSnapshot snapshot = pool.snapshot();
    String summary =
        "%s in %s"
            .formatted(
                Counts.of(snapshot.buffers().size(), "buffer"),
                Counts.of(snapshot.segments().size(), "segment"));
    if (output == null) {
      if (format != null) {
        throw new IllegalArgumentException("--format needs --output FILE; --json prints JSON");
      }
      return Reply.of(data(snapshot), summary + "\n\n" + SEGMENTS.table(snapshot.segments()));
    }
    Format chosen = format != null ? format : formatOf(output);
    try (OutputFile file = OutputFile.create(output)) {
      switch (chosen) {
        case JSON -> file.writeText(out -> out.write(Json.of(data(snapshot)) + "\n"));
        case HTML -> file.writeText(out -> out.write(Reports.snapshot(snapshot)));
        case PICKLE -> file.writeBytes(out -> SnapshotWriter.write(snapshot, out));
      }
    }
    Fields written = Fields.of("pool", snapshot.spec().name()).and("file", output);
    return Reply.of(written, Table.printable("wrote " + summary + " to " + output));
  }

  private static Format formatOf(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "json" -> Format.JSON;
      case "html", "htm" -> Format.HTML;
      case "pickle", "pkl" -> Format.PICKLE;
      default ->
          throw new BadFileException(
              file.toString(), "end the name in .json, .html or .pickle, or give --format");
    };
  }

  private static Fields data(PoolSnapshot snapshot) {
    List<Fields> segments =
        snapshot.segments().stream()
            .map(segment -> SEGMENTS.fields(segment).and("pieces", PIECES.json(segment.pieces())))
            .toList();
    return Fields.of("pool", snapshot.spec().name())
        .and("strategy", snapshot.spec().strategy())
        .and("liveBytes", snapshot.stats().liveBytes())
        .and("reservedBytes", snapshot.stats().reservedBytes())
        .and("spilledBytes", snapshot.stats().spilledBytes())
        .and("bufferList", BuffersCommand.COLUMNS.json(snapshot.buffers()))
        .and("segments", segments);
  }

  private static long liveBytes(Segment segment) {
    return segment.pieces().stream()
        .flatMap(piece -> piece.buffer().stream())
        .mapToLong(BufferInfo::size)
        .sum();
  }
}
