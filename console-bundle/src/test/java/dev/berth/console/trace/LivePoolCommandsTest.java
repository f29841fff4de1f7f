package dev.berth.console.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import java.util.List;
import org.junit.jupiter.api.Test;

class LivePoolCommandsTest extends TraceConsole {
  private final Pool pool = memory.createPool(PoolSpec.named("p"));

  @Test
  void aRecordingOutlastsItsCommandAndReplaysToTheSamePeak() {
    pool.allocate(1000);
    assertThat(run(RecordCommand.class, "start p log.csv").status()).isZero();
    pool.allocate(5000).release();
    assertThat(run(RecordCommand.class, "--json").number("events")).isEqualTo(3);
    assertThat(run(RecordCommand.class, "stop").out()).contains("log.csv");
    assertThat(run(ReplayCommand.class, "log.csv --json").number("peakLiveBytes")).isEqualTo(6000);
  }

  @Test
  void aTimedRecordingStopsByItself() {
    pool.allocate(1000);
    run(RecordCommand.class, "start p log.csv --for 1ms");
    assertThat(folder.resolve("log.csv")).content().hasLineCount(2);
    assertThat(run(RecordCommand.class, "stop p").err()).contains("not being recorded");
  }

  @Test
  void aSnapshotTakesItsFormatFromTheFilesName() {
    pool.allocate(Request.of(1000).tagged("<script>x"));
    for (String name : List.of("s.json", "s.HTML", "s.pickle")) {
      assertThat(run(SnapshotCommand.class, "p --output " + name).status()).isZero();
    }
    String json = run(SnapshotCommand.class, "p --json").out();
    assertThat(json).contains("<script>x", "\"pieces\"", "\"account\":\"p\"");
    assertThat(json).containsPattern("(\"buffer\":\"p:\\d+\").*\"pieces\".*\\1");
    assertThat(folder.resolve("s.json")).hasContent(json);
    assertThat(folder.resolve("s.HTML"))
        .content(UTF_8)
        .contains("<html")
        .doesNotContain("<script>x");
    assertThat(run(ExplainCommand.class, "s.pickle --json").number("finalLiveBytes"))
        .isEqualTo(1000);
  }

  @Test
  void anUnknownPoolOrFormatIsBadUsageAndWritesNothing() {
    assertThat(run(RecordCommand.class, "start q log.csv").status()).isEqualTo(2);
    assertThat(run(SnapshotCommand.class, "q").status()).isEqualTo(2);
    assertThat(run(SnapshotCommand.class, "p --output s.txt").err()).contains("--format");
    assertThat(folder).isEmptyDirectory();
  }
}
