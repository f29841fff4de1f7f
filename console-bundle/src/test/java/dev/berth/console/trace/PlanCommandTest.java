package dev.berth.console.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanCommandTest extends TraceConsole {
  private Result plan(String line) {
    return run(PlanCommand.class, line);
  }

  @BeforeEach
  void writeInput() throws IOException {
    write("in.csv", "size,id,lower,upper\n4,=a,0,3\n4,b,3,9\n8,c,0,9\n");
  }

  @Test
  void theDefaultPlannerProvesASmallLayoutOptimal() {
    assertThat(plan("in.csv --json").json())
        .startsWith("{\"buffers\":3,\"lowerBoundBytes\":12,")
        .contains("\"planner\":\"search\",\"sizeBytes\":12,\"efficiency\":1.0,\"optimal\":true");
  }

  @Test
  void theOutputIsTheBestLayoutInTheInputsOrder() {
    assertThat(plan("in.csv --planner sequential,search --output out.csv").status()).isZero();
    assertThat(folder.resolve("out.csv"))
        .content()
        .startsWith("size,id,lower,upper,offset\n4,'=a,0,3,");
    // Read back, its offsets are fixed, so even the worst planner returns that layout.
    assertThat(plan("out.csv --planner sequential --json").number("sizeBytes")).isEqualTo(12);
  }

  @Test
  void allPlannersAreComparedInATableAndOnAPage() {
    Result result = plan("@unet-lifetimes.csv --planner all --report p.html");
    assertThat(result.out())
        .containsSubsequence("search", "first-fit", "gradient", "greedy", "reuse", "sequential");
    assertThat(folder.resolve("p.html")).content(UTF_8).contains("first-fit");
  }

  @Test
  void aTraceIsPlannedFromItsLifetimes() {
    assertThat(plan("@out-of-memory.pickle.gz --json").number("lowerBoundBytes"))
        .isEqualTo(1472L << 20);
  }

  @Test
  void impossibleIsToldFromNotFoundAndNeitherWritesALayout() {
    Result impossible = plan("in.csv --capacity 11 --output out.csv");
    Result notFound = plan("in.csv --capacity 12 --planner sequential --output out.csv");
    assertThat(List.of(impossible.status(), notFound.status())).containsOnly(1);
    assertThat(impossible.err()).startsWith("proved impossible");
    assertThat(notFound.err()).startsWith("not found in time");
    assertThat(folder.toFile().list()).containsExactly("in.csv");
  }

  @Test
  void onePlannerThatFitsIsEnough() {
    assertThat(plan("in.csv --capacity 12 --planner sequential,search").status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--planner best",
        "--threads 0",
        "--output in.csv",
        "--output x --report ./x",
        "--capacity lots"
      })
  void badUsageGivesStatusTwo(String options) {
    assertThat(plan("in.csv " + options).status()).isEqualTo(2);
  }
}
