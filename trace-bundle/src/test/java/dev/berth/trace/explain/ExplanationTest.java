package dev.berth.trace.explain;

import static dev.berth.trace.Snapshots.MIB;
import static dev.berth.trace.Snapshots.block;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.trace.Snapshots;
import dev.berth.trace.history.Gap;
import dev.berth.trace.history.History;
import dev.berth.trace.history.Holder;
import dev.berth.trace.history.Placement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExplanationTest {
  private static final long BASE = 1L << 40;

  /** One segment of 40 MiB, filled by four blocks. */
  private final Snapshots full = new Snapshots().entry("segment_alloc", BASE, 40 * MIB);

  @BeforeEach
  void fill() {
    for (int i = 0; i < 4; i++) {
      full.entry("alloc", at(i), 10 * MIB, i == 0 ? "embed.py" : "layer.py");
    }
  }

  private static long at(int block) {
    return BASE + 10 * MIB * block;
  }

  private Failure failure(long size, long deviceFree) {
    return Explanation.of(full.oom(size, deviceFree).run()).failures().getLast();
  }

  @Test
  void memoryIsFullWhenAllFreeBytesTogetherAreTooFew() {
    full.free(at(1), 10 * MIB);
    Failure failure = failure(20 * MIB, 5 * MIB);
    assertThat(failure.verdict()).isEqualTo(Verdict.FULL);
    assertThat(failure.reason()).contains("Only 15 MiB");
    assertThat(failure.holders())
        .containsExactly(
            new Holder("layer.py:7 f", 20 * MIB, 2), new Holder("embed.py:7 f", 10 * MIB, 1));
  }

  @Test
  void memoryIsFragmentedWhenEnoughIsFreeButInPieces() {
    full.free(at(0), 10 * MIB).free(at(2), 10 * MIB);
    Failure failure = failure(20 * MIB, 0);
    assertThat(failure.verdict()).isEqualTo(Verdict.FRAGMENTED);
    assertThat(failure.idleBytes()).isEqualTo(20 * MIB);
    assertThat(failure.largestGapBytes()).isEqualTo(10 * MIB);
  }

  @Test
  void freeBytesSplitBetweenTheDeviceAndASegmentAreFragmentation() {
    full.free(at(0), 10 * MIB);
    assertThat(failure(20 * MIB, 10 * MIB).verdict()).isEqualTo(Verdict.FRAGMENTED);
  }

  @Test
  void aRequestWaitsOnFreesThatWouldCloseTheGap() {
    full.free(at(0), 10 * MIB).free(at(2), 10 * MIB).entry("free_requested", at(1), 10 * MIB);
    assertThat(failure(20 * MIB, 0).verdict()).isEqualTo(Verdict.WAITING_ON_FREES);
  }

  @Test
  void pendingFreesThatWouldNotSufficeLeaveMemoryFull() {
    full.entry("free_requested", at(1), 10 * MIB);
    assertThat(failure(10 * MIB, 0).verdict()).isEqualTo(Verdict.WAITING_ON_FREES);
    assertThat(failure(11 * MIB, 0).verdict()).isEqualTo(Verdict.FULL);
  }

  @Test
  void aFailureWhileTheDeviceHadRoomPointsToACap() {
    Failure failure = failure(20 * MIB, 900 * MIB);
    assertThat(failure.verdict()).isEqualTo(Verdict.FULL);
    assertThat(failure.reason()).contains("set_per_process_memory_fraction");
  }

  @Test
  void mappedPagesJoinIntoOneRangeAndSplitWhenUnmapped() {
    Snapshots run =
        new Snapshots()
            .entry("segment_map", BASE, 20 * MIB)
            .entry("segment_map", BASE + 20 * MIB, 40 * MIB)
            .oom(100 * MIB, 0)
            .entry("segment_unmap", BASE + 10 * MIB, 20 * MIB)
            .oom(100 * MIB, 0);
    Explanation explanation = Explanation.of(run.run());
    assertThat(explanation.failures())
        .extracting(Failure::largestGapBytes)
        .containsExactly(60 * MIB, 30 * MIB);
    assertThat(explanation.peakReservedBytes()).isEqualTo(60 * MIB);
  }

  @Test
  void figuresAndPictureFollowTheRecordedLayout() {
    Snapshots run =
        new Snapshots()
            .entry("alloc", BASE + MIB, 1000, "a.py")
            .entry("segment_free", 2 * BASE, 20 * MIB)
            .free(BASE + MIB, 1000)
            .segment(BASE, 2 * MIB, block(BASE, 512, "active_allocated"));
    Explanation explanation = Explanation.of(run.run());
    assertThat(explanation.peakLiveBytes()).isEqualTo(1512);
    assertThat(explanation.finalLiveBytes()).isEqualTo(512);
    assertThat(explanation.peakReservedBytes()).isEqualTo(22 * MIB);
    assertThat(explanation.finalReservedBytes()).isEqualTo(2 * MIB);
    History history = explanation.history();
    assertThat(history.placements()).contains(new Placement("a.py:7 f", 1, 2, MIB, 1000));
    assertThat(history.gapsAtPeak())
        .containsExactly(
            new Gap(2 * MIB, 20 * MIB), new Gap(512, MIB - 512), new Gap(MIB + 1024, MIB - 1024));
  }
}
