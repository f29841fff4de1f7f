package dev.berth.console.inspect;

import dev.berth.BufferInfo;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSnapshot.Piece;
import dev.berth.PoolSnapshot.Segment;
import dev.berth.PoolSnapshot.Use;
import dev.berth.Sizes;
import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Table;
import dev.berth.trace.file.Counts;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "map",
    description = "Draw a pool's blocks and gaps.",
    footer = {"map", "map tensors --list"})
final class MapCommand implements MemCommand {
  private static final int MAX_WIDTH = 1000;

  private record Row(Segment segment, Piece piece) {
    <T> @Nullable T ofBuffer(Function<BufferInfo, @Nullable T> part) {
      return piece.buffer().isPresent() ? part.apply(piece.buffer().get()) : null;
    }
  }

  private static final Columns<Row> COLUMNS =
      new Columns<Row>()
          .text("device", "DEVICE", row -> row.segment().device().name())
          .count("generation", "GEN", row -> row.segment().device().generation())
          .text(
              "segmentAddress", "SEGMENT", row -> "0x" + Long.toHexString(row.segment().address()))
          .count("offsetBytes", "OFFSET", row -> row.piece().offset())
          .bytes("sizeBytes", "SIZE", row -> row.piece().size())
          .text("use", "USE", row -> row.piece().use())
          .text("buffer", "BUFFER", row -> row.ofBuffer(Operands::name))
          .text("pinned", "PINNED", row -> row.ofBuffer(buffer -> buffer.pins() > 0))
          .text("account", "ACCOUNT", row -> row.ofBuffer(BufferInfo::allocator))
          .text("tag", "TAG", row -> row.ofBuffer(buffer -> buffer.tag().orElse(null)));

  @Parameters(
      paramLabel = "POOL",
      arity = "0..1",
      defaultValue = Operands.DEFAULT_POOL,
      description = "Default: default.")
  private Pool pool;

  @Option(names = "--list", description = "List every block and gap instead.")
  private boolean list;

  @Option(names = "--width", paramLabel = "N", description = "Characters in a row. Default: 64.")
  private int width = 64;

  @Override
  public Reply run(Invocation invocation) {
    if (width < 1 || width > MAX_WIDTH) {
      throw CommandFailure.badInput("--width is " + width + ", but must be from 1 to " + MAX_WIDTH);
    }
    PoolSnapshot snapshot = pool.snapshot();
    List<Row> rows =
        snapshot.segments().stream()
            .flatMap(segment -> segment.pieces().stream().map(piece -> new Row(segment, piece)))
            .toList();
    long[] gaps =
        rows.stream()
            .map(Row::piece)
            .filter(piece -> piece.use() == Use.FREE)
            .mapToLong(Piece::size)
            .toArray();
    long largestGap = Arrays.stream(gaps).max().orElse(0);
    String summary =
        "%s: %s live, %s reserved; %s free in %s, the largest %s"
            .formatted(
                Table.printable(snapshot.spec().name()),
                Sizes.format(snapshot.stats().liveBytes()),
                Sizes.format(snapshot.stats().reservedBytes()),
                Sizes.format(Arrays.stream(gaps).sum()),
                Counts.of(gaps.length, "gap"),
                Sizes.format(largestGap));
    Fields data =
        Fields.of("pool", snapshot.spec().name())
            .and("largestGapBytes", largestGap)
            .and("pieces", COLUMNS.json(rows));
    return Reply.of(
        data,
        summary
            + "\n"
            + (list ? COLUMNS.table(rows) : MapPicture.draw(snapshot.segments(), width)));
  }
}
