package dev.berth.core.osgi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.berth.admin.ManagerSpec;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameworkSettingsTest {
  @ParameterizedTest
  @CsvSource({"500ms, 500", "1.5 S, 1500", "2min, 120000", "0, 0"})
  void timesAreReadWithTheirUnit(String text, long millis) {
    assertThat(FrameworkSettings.read(Map.of("dev.berth.grace.period", text)::get).gracePeriod())
        .isEqualTo(Duration.ofMillis(millis));
  }

  @ParameterizedTest
  @CsvSource({"dev.berth.grace.period, 5", "dev.berth.host.budget, half"})
  void aBadValueIsRefusedWithItsProperty(String key, String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FrameworkSettings.read(Map.of(key, text)::get))
        .withMessageContainingAll(key, text);
  }

  @Test
  void aBlankPropertyLeavesItsDefault() {
    ManagerSpec spec =
        FrameworkSettings.read(
            Map.of(
                    "dev.berth.grace.period", " ",
                    "dev.berth.hang.timeout", "1s",
                    "dev.berth.host.budget", "2 GiB")
                ::get);
    assertThat(spec.gracePeriod()).isEqualTo(ManagerSpec.empty().gracePeriod());
    assertThat(spec.hangTimeout()).isEqualTo(Duration.ofSeconds(1));
    assertThat(spec.hostBudget()).hasValue(2L << 30);
  }
}
