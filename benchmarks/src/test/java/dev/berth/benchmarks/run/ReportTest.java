package dev.berth.benchmarks.run;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void aPeerIsComparedWithBerthOnTheSameWorkOnly() {
    assertThat(lines(row("a", "glibc", 1, 90), row("a", "berth", 1, 30), row("b", "glibc", 1, 90)))
        .containsSubsequence("a", "glibc 90.0 ns 3.00", "berth 30.0 ns 1.00", "b", "glibc 90.0 ns");
  }

  @Test
  void severalThreadsAreComparedByTheirJointThroughput() {
    assertThat(lines(row("one", "berth", 1, 30), row("two", "berth", 2, 40)))
        .contains("berth 40.0 ns 1.00 1.50");
  }

  @Test
  void everyFigureHasItsUnit() {
    assertThat(lines(new Row("a", "a", "berth", 1, "us", 2000, 100, 9000, 2 << 20, 48)))
        .contains("berth 2,000.0 us 5% 1.00 9,000 us 2 MiB 48 B");
  }

  private static Row row(String work, String subject, int threads, double time) {
    return new Row(work, "family", subject, threads, "ns", time, NaN, NaN, NaN, NaN);
  }

  private static List<String> lines(Row... rows) {
    return Report.of(List.of(rows))
        .lines()
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }
}
