package dev.berth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          0 | 0
          1048576 | 1048576
          4096.0 | 4096
          1,048,576 | 1048576
          1.048.576 | 1048576
          1 048 576 | 1048576
          1'048'576 | 1048576
          1_048_576 | 1048576
          4,096 | 4096
          4,096.00 | 4096
          512 bytes | 512
          512B | 512
          64MiB | 67108864
          64m | 67108864
          64 Mi | 67108864
          64 mb | 64000000
          1.5 GB | 1500000000
          1,5 GB | 1500000000
          1.500 GB | 1500000000
          .5k | 512
          0,125 KiB | 128
          Unlimited | 9223372036854775807
          """)
  void readsSizesAsPeopleWriteThem(String text, long bytes) {
    assertThat(Sizes.parse(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '' | expected a number
          -1 | negative
          1.05E+06 | expected a number
          12 parsecs | expected a number
          1,500 MB | thousands or decimals
          4.096 | thousands or decimals
          1.5 | whole
          1,23,456 | grouped oddly
          64 64 | grouped oddly
          9000 PiB | too large
          """)
  void refusesWhatIsNoSizeOrAmbiguous(String text, String cause) {
    assertThatThrownBy(() -> Sizes.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("'" + text + "'")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"0,0 B", "1023,1023 B", "1024,1 KiB", "1048575,1 MiB", "1342177280,1.25 GiB"})
  void writesBinaryUnits(long bytes, String text) {
    assertThat(Sizes.format(bytes)).isEqualTo(text);
  }
}
