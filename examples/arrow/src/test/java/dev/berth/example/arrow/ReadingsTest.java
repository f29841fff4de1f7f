package dev.berth.example.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadingsTest {
  @Test
  void theSmallQueryFinishesTheLargeOneIsRefusedAndNothingStays() {
    List<String> lines = new ArrayList<>();

    Readings.run(lines::add);

    assertThat(lines.get(0)).isEqualTo("hourly: 100000 rows in 1 MiB");
    assertThat(lines.get(1)).contains("engine/yearly", "16 MiB");
    assertThat(lines.get(2)).isEqualTo("live at the end: 0 B");
  }
}
