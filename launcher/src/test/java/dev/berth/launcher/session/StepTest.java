package dev.berth.launcher.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepTest {
  @Test
  void aScriptSplitsAtItsTopLevelAndKeepsItsLineNumbers() {
    List<Step> steps =
        Step.split(
            """
            # a; comment

            b = alloc 1m; lb | grep 'x;y'
            each [1] {
              echo $it
            } && pools
            sleep 1 &
            """);

    assertThat(steps)
        .extracting(step -> step.line() + " " + step.source().replaceAll("\\s+", " ").strip())
        .containsExactly(
            "3 b = alloc 1m",
            "3 lb | grep 'x;y'",
            "4 each [1] { echo $it }",
            "6 pools",
            "7 sleep 1 &");
    assertThat(steps).extracting(Step::shown).containsExactly(false, true, true, true, true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(pools) get pools",
        "{ echo a }",
        "[1 2] size",
        "cat <<END\na; b\nEND\n",
        "echo a \\\n b"
      })
  void aStatementIsPassedOnWhole(String source) {
    assertThat(Step.split(source))
        .singleElement()
        .extracting(step -> step.source().strip())
        .isEqualTo(source.strip());
  }

  @Test
  void lineNumbersHoldInALongScript() {
    assertThat(Step.split("pools\n".repeat(40_000)).getLast().line()).isEqualTo(40_000);
  }
}
