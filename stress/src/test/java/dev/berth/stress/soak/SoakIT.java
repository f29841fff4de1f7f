package dev.berth.stress.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SoakIT {
  private static final Duration LONGEST_RUN = Duration.ofMinutes(3);

  /** It ends by counts and not by the clock, so that a slow machine checks no less. */
  @Test
  void aShortSoakChangesNoByteAndLeavesNothingBehind(@TempDir Path storage) throws Exception {
    long end = System.nanoTime() + LONGEST_RUN.toNanos();

    Tally tally =
        new Soak(1, 4).run(storage, soFar -> isThorough(soFar) || System.nanoTime() - end > 0);

    assertThat(isThorough(tally)).as("%s", tally).isTrue();
    assertThat(tally.counts(Tally.FAULTS)).containsKeys("interrupts", "device calls failed");
    assertThat(tally.counts(Tally.CORE).get("bytes written to spill files")).isPositive();
  }

  private static boolean isThorough(Tally tally) {
    return tally.total(Tally.OPERATIONS) >= 30_000
        && Stream.of(Tally.OPERATIONS, Tally.INTERVENTIONS, Tally.SWAPS)
            .flatMap(group -> tally.counts(group).values().stream())
            .allMatch(count -> count >= 3);
  }
}
