package dev.berth.console.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Request;
import dev.berth.console.ConsoleFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class InspectCommandsTest extends ConsoleFixture {
  @Test
  void devicesAndPluginsListWhatIsRegistered() {
    assertThat(run("devices")).containsPattern("cpu:0 +1 +active").contains("spare:0");
    assertThat(run("plugins")).containsPattern("strategy +expandable +yes");
    assertThat(run("plugins --options")).containsPattern("\nlru +\\S+");
  }

  @Test
  void statsGiveHumanSizesOrExactFigures() {
    pool.allocate(3 * MIB);

    assertThat(run("stats"))
        .containsPattern("Live +3 MiB")
        .containsPattern("Limit on live +unlimited");
    assertThat(run("stats default --json"))
        .contains("\"liveBytes\":3145728", "\"limitBytes\":null");
    assertThat(run("stats --prometheus"))
        .contains(
            "# TYPE berth_pool_allocations_total counter",
            "berth_pool_live_bytes{pool=\"default\"} 3145728")
        .doesNotContain("berth_pool_limit_bytes");
  }

  @Test
  void accountsWithOnePathMakeOneSeries() {
    pool.child("job", Allocator.UNLIMITED).allocate(100);
    pool.child("job", Allocator.UNLIMITED).allocate(11);

    assertThat(run("stats --prometheus").lines())
        .filteredOn(line -> line.startsWith("berth_account_live_bytes"))
        .containsExactly("berth_account_live_bytes{account=\"default/job\"} 111");
  }

  @Test
  void topPutsTheLargestHolderFirst() {
    pool.child("small", Allocator.UNLIMITED).allocate(MIB);
    pool.child("small-but-large", 8 * MIB).allocate(5 * MIB);

    assertThat(run("top -n 2"))
        .matches("ACCOUNT.*\ndefault +6 MiB.*\ndefault/small-but-large +5 MiB +5 MiB +8 MiB.*");
    assertThat(run("top default/small")).hasLineCount(2);
    assertThat(fail(2, "top nobody")).contains("nobody");
  }

  @Test
  void buffersCanBeNarrowedToThePinned() {
    pool.allocate(Request.of(MIB).tagged("loose"));
    try (Pin _ = pool.allocate(Request.of(MIB).tagged("held")).pin()) {
      assertThat(run("buffers --pinned")).contains("held").doesNotContain("loose");
    }
  }

  @Test
  void aTagCannotDriveTheTerminalAndIsIntactInJson() {
    pool.allocate(Request.of(1).tagged("a\033[2J\n\"é"));

    assertThat(run("buffers")).endsWith("a?[2J?\"é");
    assertThat(run("buffers --json")).contains("\"tag\":\"a\\u001B[2J\\n\\\"\\u00E9\"");
  }

  @Test
  void theMapShowsBlocksGapsAndPinsInTheirPlaces() {
    pool.allocate(4 * MIB);
    Buffer freed = pool.allocate(2 * MIB);
    Buffer pinned = pool.allocate(2 * MIB);
    freed.release();

    try (Pin _ = pinned.pin()) {
      assertThat(run("map --width 4"))
          .contains("2 MiB free in 1 gap", "a character is 256 KiB")
          .contains("  ####\n".repeat(4) + "  ....\n".repeat(2) + "  PPPP\n".repeat(2));
      assertThat(run("map --list"))
          .containsPattern("4,194,304 +2 MiB +free")
          .containsPattern("6,291,456 +2 MiB +live +default:\\d+ +yes");
    }
  }

  @Test
  void aTinyPinnedBufferStillShowsOnTheMap() {
    pool.allocate(64 * MIB);
    try (Pin _ = pool.allocate(64).pin()) {
      assertThat(run("map")).containsPattern("\n +#*P");
    }
  }

  @Test
  @Timeout(30)
  void leaksAreGroupedByWhereTheyWereAllocated() {
    assertThat(run("leaks")).startsWith("No leak is known");
    run("leaks --sample 1");
    Buffer kept = pool.allocate(MIB);
    for (int i = 0; i < 3; i++) {
      pool.allocate(2 * MIB);
    }

    while (admin.leaks().size() < 3) {
      run("leaks --gc");
    }

    assertThat(run("leaks")).containsPattern("^default lost 6 MiB in default:\\d+ and 2 more\n");
    kept.release();
  }
}
