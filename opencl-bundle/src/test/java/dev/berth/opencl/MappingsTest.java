package dev.berth.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** PoCL forgives wrong mappings, so their rules are checked against a model. */
class MappingsTest {
  private final BitSet mapped = new BitSet();
  private final Map<Long, Long> lengths = new HashMap<>();
  private long refusedAddress = -1;
  private final Mappings mappings = new Mappings(this::map, this::unmap);

  private record View(int start, int end) {}

  private void map(long address, long length) {
    if (address == refusedAddress) {
      throw new IllegalStateException("refused");
    }
    assertThat(mapped.get((int) address, (int) (address + length)).cardinality()).isZero();
    mapped.set((int) address, (int) (address + length));
    lengths.put(address, length);
  }

  private void unmap(long address) {
    if (address == refusedAddress) {
      throw new IllegalStateException("refused");
    }
    mapped.clear((int) address, (int) (address + lengths.remove(address)));
  }

  @Test
  void everyOpenViewIsMappedAndNoByteTwice() {
    SplittableRandom random = new SplittableRandom(1);
    List<View> views = new ArrayList<>();
    for (int step = 0; step < 5_000; step++) {
      int start = random.nextInt(100);
      View some = new View(start, start + 1 + random.nextInt(40));
      assertThat(mappings.touches(start, some.end - start))
          .isEqualTo(!mapped.get(start, some.end).isEmpty());
      if (random.nextInt(6) >= views.size()) {
        mappings.open(start, some.end - start);
        views.add(some);
      } else {
        View view = views.remove(random.nextInt(views.size()));
        mappings.close(view.start, view.end - view.start);
      }
      assertThat(views).allMatch(view -> mapped.nextClearBit(view.start) >= view.end);
      assertThat(mapped.isEmpty()).isEqualTo(views.isEmpty());
    }
  }

  @Test
  void aViewThatFailsHalfwayLeavesNothingMapped() {
    mappings.open(10, 10);
    refusedAddress = 20;

    assertThatThrownBy(() -> mappings.open(0, 30)).hasMessage("refused");

    assertThat(lengths).isEqualTo(Map.of(10L, 10L));
    mappings.close(10, 10);
    assertThat(lengths).isEmpty();
  }

  @Test
  void endingAViewAgainAfterAFailureUnmapsItsOwnRangesAndNoOthers() {
    mappings.open(10, 10);
    mappings.open(0, 30);
    refusedAddress = 20;
    assertThatThrownBy(() -> mappings.close(0, 30)).hasMessage("refused");
    refusedAddress = -1;

    mappings.close(0, 30);

    assertThat(lengths).isEqualTo(Map.of(10L, 10L));
  }

  @Test
  void aViewThatFailedToEndDoesNotOutliveItsMemory() {
    mappings.open(10, 10);
    mappings.open(40, 10);
    refusedAddress = 10;
    assertThatThrownBy(() -> mappings.close(10, 10)).hasMessage("refused");
    refusedAddress = -1;

    mappings.closeAll(0, 40);

    assertThat(mappings.touches(0, 40)).isFalse();
    assertThat(lengths).isEqualTo(Map.of(40L, 10L));
  }
}
