package dev.berth.console.report;

import dev.berth.Allocator;
import dev.berth.BufferInfo;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSnapshot.Piece;
import dev.berth.PoolSnapshot.Segment;
import dev.berth.PoolSnapshot.Use;
import dev.berth.PoolStats;
import dev.berth.Sizes;
import dev.berth.console.report.Cards.Bar;
import dev.berth.trace.file.Counts;
import dev.berth.trace.history.Holders;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A live pool at one moment: its blocks and gaps, and who holds them. */
final class PoolPage {
  private PoolPage() {}

  private record Located(int segment, Piece piece) {}

  static String render(PoolSnapshot snapshot) {
    List<Located> pieces = new ArrayList<>();
    List<Segment> segments = snapshot.segments();
    for (int segment = 0; segment < segments.size(); segment++) {
      for (Piece piece : segments.get(segment).pieces()) {
        pieces.add(new Located(segment, piece));
      }
    }
    List<Bar> gaps =
        pieces.stream()
            .filter(at -> at.piece().use() == Use.FREE)
            .map(at -> new Bar(place(at), at.piece().size(), ""))
            .toList();
    Holders holders = new Holders();
    snapshot.buffers().forEach(buffer -> holders.add(holder(buffer), buffer.size()));

    Columns columns = new Columns();
    Map<String, Object> table = new TreeMap<>();
    table.put("segment", columns.numbers(pieces, Located::segment));
    table.put("size", columns.numbers(pieces, at -> at.piece().size()));
    table.put("offset", columns.numbers(pieces, at -> at.piece().offset()));
    table.put("use", columns.labels(pieces, at -> use(at.piece())));
    table.put(
        "label",
        columns.labels(pieces, at -> at.piece().buffer().map(PoolPage::holder).orElse("")));
    table.put(
        "id", columns.numbers(pieces, at -> at.piece().buffer().map(BufferInfo::id).orElse(0L)));
    table.put("device", columns.labels(segments, segment -> segment.device().name()));
    return figures(snapshot)
        .add(picture(snapshot))
        .add(
            Cards.pair(
                Cards.holders("Largest holders", holders.largest()), Cards.gaps("Gaps", gaps)))
        .render("pool.js", columns.with(List.of(table)));
  }

  private static Page figures(PoolSnapshot snapshot) {
    PoolStats stats = snapshot.stats();
    Page page =
        new Page("snapshot", snapshot.spec().name())
            .figure("live", capped(stats.liveBytes(), stats.limit()))
            .figure("reserved", capped(stats.reservedBytes(), stats.maxReserved()))
            .figure("buffers", Counts.of(stats.liveBuffers()));
    if (stats.spilledBytes() > 0) {
      page.figure("spilled", Sizes.format(stats.spilledBytes()));
    }
    if (stats.failedAllocations() > 0) {
      page.figure("failed allocations", Counts.of(stats.failedAllocations()));
    }
    return page;
  }

  private static Html picture(PoolSnapshot snapshot) {
    return Html.of(
        """
        <section class='card'><div class='head'><h2>%s, placed by %s</h2>
        <p class='legend'><i class='live'></i>live<i class='pinned'></i>pinned<i
        class='cached'></i>cached<i class='pending'></i>pending<i class='free'></i>free</p></div>
        <canvas id='map' role='img' aria-label='The blocks and gaps of the pool'></canvas></section>
        """,
        Counts.of(snapshot.segments().size(), "segment"), snapshot.spec().strategy());
  }

  private static String capped(long bytes, long cap) {
    return Sizes.format(bytes) + (cap == Allocator.UNLIMITED ? "" : " of " + Sizes.format(cap));
  }

  private static String place(Located at) {
    return "segment " + (at.segment() + 1) + " at " + Sizes.format(at.piece().offset());
  }

  private static String use(Piece piece) {
    return piece.buffer().filter(buffer -> buffer.pins() > 0).isPresent()
        ? "pinned"
        : piece.use().name().toLowerCase(Locale.ROOT);
  }

  private static String holder(BufferInfo buffer) {
    return buffer.allocator() + buffer.tag().map(tag -> " · " + tag).orElse("");
  }
}
