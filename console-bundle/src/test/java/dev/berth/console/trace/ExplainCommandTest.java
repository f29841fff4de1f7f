package dev.berth.console.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ExplainCommandTest extends TraceConsole {
  @Test
  void aFailureIsExplainedBesideWhatOtherPlacementsNeed() {
    Result result = run(ExplainCommand.class, "@out-of-memory.pickle.gz --json --report why.html");
    assertThat(result.status()).isZero();
    assertThat(result.json()).contains("\"verdict\":\"fragmented\"");
    assertThat(result.number("peakReservedBytes")).isEqualTo(1888L << 20);
    assertThat(result.number("finalSegments")).isEqualTo(11);
    assertThat(result.number("expandableBytes")).isEqualTo(1472L << 20);
    assertThat(result.number("staticPlanBytes")).isEqualTo(1472L << 20);
    assertThat(folder.resolve("why.html")).content(UTF_8).contains("fragmented");
  }

  @Test
  void theManualShowsWhatTheCommandPrints() {
    String printed = run(ExplainCommand.class, "@out-of-memory.pickle.gz").out();
    assertThat(Path.of("../docs/traces.md")).content(UTF_8).contains(printed);
  }

  @Test
  void aLogIsNoSnapshot() {
    Result result = run(ExplainCommand.class, "@train-step.csv");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("not a PyTorch memory snapshot");
  }
}
