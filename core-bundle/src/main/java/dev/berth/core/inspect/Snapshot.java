package dev.berth.core.inspect;

import dev.berth.BufferInfo;
import dev.berth.DeviceInfo;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSpec;
import dev.berth.PoolStats;
import dev.berth.core.account.Account;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Facts;
import dev.berth.core.pool.Area;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A pool's buffers and layout.
 *
 * @param spec its settings
 * @param stats its figures
 * @param buffers its live buffers, by id
 * @param segments the memory that it holds
 */
public record Snapshot(
    PoolSpec spec, PoolStats stats, List<BufferInfo> buffers, List<Segment> segments)
    implements PoolSnapshot {

  private record Held(DeviceInfo device, long address, long size, List<Piece> pieces)
      implements Segment {}

  private record Part(long offset, long size, Use use, Optional<BufferInfo> buffer)
      implements Piece {}

  /** Takes a snapshot. */
  public static PoolSnapshot of(PoolCore pool) {
    List<Segment> segments = new ArrayList<>();
    for (Heap heap : pool.heaps().all()) {
      for (Area area : heap.areas()) {
        long base = area.region().address();
        segments.add(
            new Held(
                heap.generation(),
                base == 0 ? 0 : base + area.start(),
                area.size(),
                piecesOf(area)));
      }
    }
    List<BufferInfo> buffers = List.copyOf(buffersOf(pool, pool.ledger()));
    return new Snapshot(pool.settings().spec(), pool.stats(), buffers, List.copyOf(segments));
  }

  /** Returns the live buffers of an account and all below it, by id. */
  public static List<Facts> buffersOf(PoolCore pool, Account account) {
    return pool.roster().all().stream()
        .map(Allocation::facts)
        .filter(facts -> facts != null && facts.account().isWithin(account))
        .map(Objects::requireNonNull)
        .toList();
  }

  private static List<Piece> piecesOf(Area area) {
    List<Piece> pieces = new ArrayList<>();
    long covered = 0;
    for (Extent extent : area.extents()) {
      long offset = extent.start() - area.start();
      if (offset > covered) {
        pieces.add(new Part(covered, offset - covered, Use.FREE, Optional.empty()));
      }
      Allocation owner = extent.owner();
      BufferInfo buffer = owner == null ? null : owner.facts();
      Use use =
          buffer != null ? Use.LIVE : owner != null && !owner.isInUse() ? Use.CACHED : Use.PENDING;
      pieces.add(new Part(offset, extent.size(), use, Optional.ofNullable(buffer)));
      covered = offset + extent.size();
    }
    if (covered < area.size()) {
      pieces.add(new Part(covered, area.size() - covered, Use.FREE, Optional.empty()));
    }
    return List.copyOf(pieces);
  }
}
