package dev.berth.console.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationConverterTest {
  @ParameterizedTest
  @CsvSource({"2s,2000", "500ms,500", "1.5 S,1500", "2m,120000", "3,3000", ".25sec,250"})
  void timesAreReadAsPeopleTypeThem(String text, long millis) {
    assertThat(new DurationConverter().convert(text)).hasMillis(millis);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "soon", "-1s", "2 weeks", "1,5s"})
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> new DurationConverter().convert(text))
        .hasMessageContaining("is not a time");
  }
}
