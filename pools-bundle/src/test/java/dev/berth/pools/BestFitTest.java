package dev.berth.pools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSnapshot.Piece;
import dev.berth.PoolSnapshot.Use;
import dev.berth.PoolSpec;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BestFitTest extends PoolFixture {
  private final WatchedDevice device = device(2 * GIB, true);
  private final Pool pool = memory.createPool(spec("best-fit").option("unit", "1MiB"));

  @Test
  void sizesRoundUpTo512Bytes() {
    long first = address(pool.allocate(1));
    assertThat(address(pool.allocate(513))).isEqualTo(first + 512);
    assertThat(address(pool.allocate(1))).isEqualTo(first + 1536);
  }

  @Test
  void thePoolGrowsByItsUnitOrByALargerRequest() {
    pool.allocate(MIB - 512);
    pool.allocate(513);
    pool.allocate(3 * MIB + 1);
    assertThat(device.traffic).containsExactly(MIB, MIB, 3 * MIB + 512);
  }

  @Test
  void theUnitIsAGibibyteByDefaultOrWhatTheDeviceHasLeft() {
    Pool plain = memory.createPool(PoolSpec.named("plain").on("npu:0").strategy("best-fit"));
    pool.allocate(1);
    plain.allocate(1);
    plain.allocate(GIB - 512);
    plain.allocate(1);
    assertThat(device.traffic).containsExactly(MIB, GIB, GIB - MIB);
  }

  @Test
  void theSmallestIdlePieceIsTakenAndItsRestSplitOff() {
    List<Buffer> buffers = allocate(8 * KIB, 1, 4 * KIB, 1, KIB, 1);
    release(buffers.get(0));
    long middle = release(buffers.get(2));
    release(buffers.get(4));
    assertThat(address(pool.allocate(2 * KIB))).isEqualTo(middle);
    assertThat(address(pool.allocate(2 * KIB))).isEqualTo(middle + 2 * KIB);
  }

  @Test
  void neighboursMergeOnFree() {
    List<Buffer> buffers = allocate(KIB, KIB, KIB, KIB);
    long first = release(buffers.get(0));
    release(buffers.get(2));
    release(buffers.get(1));
    assertThat(address(pool.allocate(3 * KIB))).isEqualTo(first);
  }

  @Test
  void piecesNeverMergeAcrossBlocks() {
    allocate(MIB, MIB).forEach(Buffer::close);
    pool.allocate(2 * MIB);
    assertThat(device.traffic).containsExactly(MIB, MIB, 2 * MIB);
  }

  @Test
  void contiguousBuffersAreAdjacentAndReleasedOneByOne() {
    List<Buffer> holes = allocate(KIB, 1);
    holes.getFirst().close(); // Would take the first of them, were they placed apart.
    List<Buffer> group = pool.allocateContiguous(1000, 2048, 100);
    group.forEach(PoolFixture::patterned);
    long first = address(group.get(0));
    assertThat(group).map(buffer -> address(buffer) - first).containsExactly(0L, 1024L, 3072L);
    group.get(1).close();
    assertThat(address(patterned(pool.allocate(2048)))).isEqualTo(first + 1024);
    assertIntact(List.of(group.get(0), group.get(2)));
  }

  @Test
  void itReportsTotalUsedAndPeakBytes() {
    allocate(1000, 2 * MIB).getLast().close();
    assertThat(pool.stats().reservedBytes()).isEqualTo(3 * MIB);
    assertThat(pool.stats().liveBytes()).isEqualTo(1000);
    assertThat(pool.stats().peakLiveBytes()).isEqualTo(2 * MIB + 1000);
  }

  @Test
  void aSnapshotListsEveryBlockAndPieceAndTheIdleOnesBySize() {
    List<Buffer> buffers = allocate(4 * KIB, 1, KIB, 1, 2 * MIB);
    buffers.get(0).close();
    buffers.get(2).close();
    PoolSnapshot snapshot = pool.snapshot();
    long rest = MIB - 6 * KIB;
    assertThat(snapshot.idlePieces()).map(Piece::size).containsExactly(KIB, 4 * KIB, rest);
    assertThat(snapshot.segments())
        .map(segment -> segment.pieces().stream().map(Piece::use).toList())
        .containsExactlyInAnyOrder(
            List.of(Use.FREE, Use.LIVE, Use.FREE, Use.LIVE, Use.FREE), List.of(Use.LIVE));
  }

  @Test
  void trimGivesBackEmptyBlocksAndClearAllOfThem() {
    allocate(1, 2 * MIB).getLast().close();
    assertThat(pool.trim()).isEqualTo(2 * MIB);
    assertThat(device.used).hasValue(MIB);
    pool.clear();
    assertThat(device.used).hasValue(0);
  }

  private List<Buffer> allocate(long... sizes) {
    return Arrays.stream(sizes).mapToObj(pool::allocate).toList();
  }
}
