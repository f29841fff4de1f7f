package dev.berth.console.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.plan.PlanContext;
import dev.berth.plan.PlanOptions;
import dev.berth.plan.PlanResult;
import dev.berth.plan.Planner;
import dev.berth.plan.Planning;
import dev.berth.plan.Problem;
import dev.berth.trace.explain.Explanation;
import dev.berth.trace.explain.Failure;
import dev.berth.trace.history.History;
import dev.berth.trace.history.Holder;
import dev.berth.trace.history.Placement;
import dev.berth.trace.history.Sample;
import dev.berth.trace.replay.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReportsTest {
  private static final long MIB = 1 << 20;
  private static final String MARKUP = "</script><script>alert(1)</script><img src=x> '\"&lt; %s 層";

  /** Weights throughout, with an input and then a larger output beside them. */
  private static final Problem NETWORK =
      Problem.builder()
          .add(0, 10, 4 * MIB)
          .named("weights")
          .add(0, 5, 2 * MIB)
          .named("input")
          .add(5, 10, 4 * MIB)
          .named("output")
          .build();

  private static Browser browser;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    browser = new Browser(folder);
  }

  @AfterAll
  static void stop() throws IOException {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void thePageRanCleanlyAndRequestedNothing() {
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void pointingAtABufferShowsItsDetails() throws IOException {
    openTwoPlans();

    assertThat(browser.tooltipAt("#map", 0.9, 0.2))
        .isEqualTo("output\n4 MiB (4,194,304 bytes)\nat offset 4,194,304\nfrom time 5 to 10");
    assertThat(browser.tooltipAt("#map", 0.2, 0.8)).startsWith("weights");
    assertThat(browser.tooltipAt("#map", 0.2, 0.1)).isEmpty();
  }

  @Test
  void pointingAtTheChartShowsLiveAndReservedBytes() throws IOException {
    openTwoPlans();

    assertThat(browser.tooltipAt("#bytes", 0.2, 0.5)).endsWith("6 MiB live\n8 MiB reserved");
    assertThat(browser.tooltipAt("#bytes", 0.8, 0.5)).endsWith("8 MiB live\n8 MiB reserved");
  }

  @Test
  void plannersStandSideBySideWithTheBestFirstAndEachShowsItsOwnPeak() throws IOException {
    openTwoPlans();
    assertThat(browser.text("nav b")).isEqualTo("tight|8 MiB|loose|10 MiB");
    assertThat(browser.text("nav .fault")).isEqualTo("|exceeds the capacity");
    assertThat(browser.text(".peak")).contains("every byte is in use");

    browser.click("nav button:last-child");

    assertThat(browser.text(".peak .live th")).isEqualTo("output|weights");
    assertThat(browser.text(".peak")).contains("2 MiB idle in 1 gap", "at 4 MiB");
    assertThat(browser.tooltipAt("#map", 0.9, 0.2)).contains("at offset 6,291,456");
  }

  @Test
  void draggingZoomsAndTheButtonZoomsOut() throws IOException {
    openTwoPlans();

    browser.mouse("mousePressed", "#map", 0.7, 0.1);
    browser.mouse("mouseReleased", "#map", 0.9, 0.3);
    assertThat(browser.tooltipAt("#map", 0.2, 0.8)).startsWith("output");

    browser.click("#reset");
    assertThat(browser.tooltipAt("#map", 0.2, 0.8)).startsWith("weights");
  }

  @Test
  void thePictureFollowsTheColourScheme() throws IOException {
    openTwoPlans();
    List<String> looks = new ArrayList<>();
    for (String scheme : List.of("dark", "light")) {
      browser.prefer(scheme);
      browser.screenshot("plan-" + scheme);
      looks.add(browser.evaluate("getComputedStyle(document.body).backgroundColor"));
      looks.add(browser.evaluate("map.getContext('2d').getImageData(300, 300, 1, 1).data.join()"));
    }
    assertThat(looks).doesNotHaveDuplicates().doesNotContain("0,0,0,0");
  }

  @Test
  void namesStayText() throws IOException {
    Problem problem = Problem.builder().add(0, 1, 8).named(MARKUP).build();
    List<PlanResult> results = List.of(placed(MARKUP, problem, 0), placed(MARKUP, problem, 0));
    browser.open(Reports.plan(MARKUP, results, OptionalLong.empty(), List.of(MARKUP)));

    assertThat(browser.tooltipAt("#map", 0.3, 0.5)).startsWith(MARKUP);
    for (String place : List.of("h1", ".warning", "nav b", ".peak th")) {
      assertThat(browser.text(place)).as(place).startsWith(MARKUP);
    }
    assertThat(browser.evaluate("document.title")).startsWith(MARKUP);
    assertThat(browser.evaluate("document.querySelectorAll('script, img').length")).isEqualTo("2");
  }

  @Test
  void aBuffersGapIsDrawnEmptyAndTimesMayBeNegative() throws IOException {
    Problem problem = Problem.builder().add(-9, 0, MIB).named("paused").gap(-6, -3).build();
    open(placed("only", problem, 0));

    assertThat(browser.tooltipAt("#map", 0.2, 0.5)).endsWith("from time -9 to -6");
    assertThat(browser.tooltipAt("#map", 0.5, 0.5)).isEmpty();
  }

  @Test
  void anEmptyProblemStillGivesAPage() throws IOException {
    open(placed("only", Problem.builder().build()));

    assertThat(browser.text(".peak")).contains("Nothing is live");
  }

  @Test
  void sixLayoutsOfALargeModelAreDrawnInFull() throws IOException {
    int count = 62_185;
    Random random = new Random(1);
    Problem.Builder builder = Problem.builder();
    for (int i = 0; i < count; i++) {
      builder.add(i, i + 1 + random.nextInt(500), 1 + random.nextInt(1 << 20)).named("t" + i);
    }
    Problem problem = builder.build();
    open(
        IntStream.range(500, 506)
            .mapToObj(
                slots ->
                    placed(
                        slots + " slots",
                        problem,
                        IntStream.range(0, count).mapToLong(i -> i % slots * MIB).toArray()))
            .toArray(PlanResult[]::new));

    assertThat(browser.evaluate("tables.map(run => run.size.length).join()").split(",", -1))
        .hasSize(6)
        .containsOnly("62185");
    assertThat(browser.evaluate("performance.getEntriesByName('drawn').length")).isEqualTo("1");
  }

  @Test
  void aStrategyThatFailedIsNotRankedAboveOneThatFinished() throws IOException {
    List<Run> runs = List.of(run("short", MIB, 3), run("whole", 4 * MIB, 0));
    browser.open(Reports.replay("log.csv", 2 * MIB, runs, List.of()));

    assertThat(browser.text("nav b")).isEqualTo("whole|4 MiB|short|1 MiB");
    assertThat(browser.text("nav small")).contains("50.0% used", "3 failed allocations");
    assertThat(browser.text(".warning")).contains("leaves out the smallest 7 buffers");
  }

  @Test
  void anExplanationLeadsWithItsVerdictAndWhatElseWouldHaveFitted() throws IOException {
    Failure failure =
        new Failure(1, MARKUP, 2 * MIB, 2 * MIB, 4 * MIB, 0, 2 * MIB, MIB, 0, MIB, List.of());
    Explanation run =
        new Explanation(
            0,
            2,
            2 * MIB,
            4 * MIB,
            0,
            4 * MIB,
            1,
            List.of(),
            List.of(failure),
            List.of(),
            history());
    browser.open(Reports.explain("run.pickle", run, new TreeMap<>(Map.of("expandable", 2 * MIB))));
    browser.screenshot("explain");

    assertThat(browser.text(".failed")).contains("fragmented", MARKUP, "asked for 2 MiB");
    assertThat(browser.text("main > .card tr"))
        .containsSubsequence("PyTorch", "4 MiB", "expandable", "2 MiB");
  }

  private static void openTwoPlans() throws IOException {
    open(
        placed("loose", NETWORK, 0, 4 * MIB, 6 * MIB),
        placed("tight", NETWORK, 0, 4 * MIB, 4 * MIB));
  }

  private static void open(PlanResult... results) throws IOException {
    browser.open(Reports.plan("network.csv", List.of(results), OptionalLong.empty(), List.of()));
  }

  private static PlanResult placed(String name, Problem problem, long... offsets) {
    Planner planner =
        new Planner() {
          @Override
          public String name() {
            return name;
          }

          @Override
          public long[] plan(Problem given, PlanContext context) {
            return offsets;
          }
        };
    return Planning.run(planner, problem, PlanOptions.defaults().capacity(9 * MIB));
  }

  private static Run run(String strategy, long reserved, long failed) {
    return new Run(
        strategy,
        "sim",
        reserved,
        1,
        0,
        failed,
        0,
        0,
        Duration.ZERO,
        Optional.empty(),
        Optional.of(history()));
  }

  private static History history() {
    return new History(
        2,
        List.of(new Sample(0, 2 * MIB, 4 * MIB), new Sample(1, 0, 4 * MIB)),
        List.of(new Placement("model.py:7", 0, 1, 0, 2 * MIB)),
        7,
        0,
        List.of(),
        List.of(new Holder("model.py:7", 2 * MIB, 1)));
  }
}
