package dev.berth.trace.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HistoryBuilderTest {
  @Test
  void aLongRunIsThinnedButKeepsItsPeaksAndLargestBuffers() {
    var builder = new HistoryBuilder(150_000);
    for (int event = 0; event < 150_000; event++) {
      builder.sample(event, event == 777 ? 99 : 1, event == 778 ? 200 : 100);
      builder.place(new Placement("", event, event + 1, 4096, event == 5 ? 99 : 1));
    }
    History history = builder.build();
    assertThat(history.samples())
        .hasSizeLessThan(2200)
        .contains(new Sample(777, 99, 100), new Sample(778, 1, 200), new Sample(149_999, 1, 100));
    assertThat(history.omittedPlacements()).isEqualTo(50_000);
    assertThat(history.placements()).contains(new Placement("", 5, 6, 0, 99));
  }
}
