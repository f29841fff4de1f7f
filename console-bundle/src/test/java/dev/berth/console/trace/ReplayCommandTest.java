package dev.berth.console.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest extends TraceConsole {
  private static final long SAMPLE_PEAK = 186_815_492;

  private Result replay(String line) {
    return run(ReplayCommand.class, line);
  }

  @Test
  void theSampleRunsIntactOnRealMemory() {
    Result result = replay("@train-step.csv --device cpu:0 --verify --json");
    assertThat(result.status()).isZero();
    assertThat(result.number("events")).isEqualTo(1311);
    assertThat(result.number("peakLiveBytes")).isEqualTo(SAMPLE_PEAK);
    assertThat(result.number("peakReservedBytes")).isGreaterThan(SAMPLE_PEAK);
    assertThat(result.json())
        .contains("\"strategy\":\"expandable\",\"device\":\"cpu:0\"", "\"corruptBuffers\":0")
        .contains(
            "deviceCalls", "deviceCallsLastRepeat", "failedAllocations", "movedBuffers", "seconds");
  }

  @Test
  void allStrategiesAreComparedInATableAndOnAPage() {
    Result result = replay("@train-step.csv --strategy all --report r.html");
    assertThat(result.out())
        .containsSubsequence("expandable", "best-fit", "direct", "free-list", "lru");
    assertThat(folder.resolve("r.html")).content(UTF_8).contains("free-list");
  }

  @Test
  void anOptionGoesToTheStrategiesThatHaveIt() {
    Result result =
        replay("@unet-lifetimes.csv --strategy best-fit,direct --option unit=32MiB --json");
    assertThat(result.status()).isZero();
    assertThat(result.number("peakReservedBytes")).isEqualTo(32 << 20);
  }

  @Test
  void aFailedAllocationGivesTheResultsAndStatusOne() {
    Result result = replay("@train-step.csv --capacity 128MiB --json");
    assertThat(result.status()).isOne();
    assertThat(result.number("failedAllocations")).isPositive();
    assertThat(result.number("peakReservedBytes")).isLessThanOrEqualTo(128 << 20);
    assertThat(result.err()).contains("failed, first at event");
  }

  @Test
  void warningsGoToStandardError() throws IOException {
    write("late.csv", "Action,Pointer,Size\nfree,0x1,8\nallocate,0x1,8\n");
    Result result = replay("late.csv --json");
    assertThat(result.out()).startsWith("{");
    assertThat(result.err()).contains("1 free of an unknown pointer").hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          missing.csv|missing.csv: no such file
          bad.csv|bad.csv: line 2: 'x' in column 'Size'
          bad.csv --report bad.csv|this is the input
          @train-step.csv --strategy best|unknown strategy 'best'; choose from expandable,
          @train-step.csv --device tpu:0|tpu:0
          @train-step.csv --option colour=red|colour
          @train-step.csv --verify|holds no bytes
          @train-step.csv --repeat 0|the least is 1
          @train-step.csv --trace-device 1|only a PyTorch snapshot
          @train-step.csv --report no/r.html|no such file or folder
          """)
  void badInputGivesStatusTwoAndOneLine(String line, String cause) throws IOException {
    write("bad.csv", "Action,Pointer,Size\nallocate,0x1,x\n");
    Result result = replay(line);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(cause).hasLineCount(1);
    assertThat(folder.toFile().list()).containsExactly("bad.csv");
  }
}
