package dev.berth.trace.format;

import static dev.berth.trace.Inputs.buffers;
import static dev.berth.trace.Inputs.events;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.trace.Inputs;
import dev.berth.trace.event.Trace;
import dev.berth.trace.file.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationLogTest {
  private static Workload log(String... rows) {
    return Inputs.read(
        "Thread,Time,Action,Pointer,Size,Stream\n"
            + Arrays.stream(rows)
                .map(row -> "1,00:00:00.000001," + row + ",0x0\n")
                .collect(Collectors.joining()));
  }

  @Test
  void freesArePairedByPointerAndThePeakSumsRequestedSizes() {
    Trace trace =
        log("allocate,0xA0,10", "Allocate,0xffffffffffffffff,5", "FREE,a0,10", "allocate,0xa0,7")
            .trace();
    assertThat(events(trace)).isEqualTo("+10 +5 -10 +7");
    assertThat(trace.peak()).isEqualTo(new Trace.Peak(15, 1));
  }

  @Test
  void aLogTooLongToPlanIsRefusedBeforeItsRowsAreRead(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("log.gz");
    byte[] rows = Inputs.gzip("allocate,1,1\nfree,1,1\n".repeat(50_000).getBytes(UTF_8));
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(Inputs.gzip("Action,Pointer,Size\n".getBytes(UTF_8)));
      for (int i = 0; i < 100; i++) {
        out.write(rows);
      }
      out.write(Inputs.gzip("a row that is never parsed\n".getBytes(UTF_8)));
    }
    assertThatThrownBy(() -> Workload.readToPlan(InputFile.open(file), OptionalInt.empty()))
        .hasMessageEndingWith("past the limit of 10,000,000 events, or 5,000,000 buffers, a plan");
  }

  @Test
  void nullPointersAndFailuresAllocateNothing() {
    Workload log =
        log("allocate,(nil),0", "allocate,0x0,8", "allocate failure,(nil),99", "free,0x0,8");
    assertThat(log.trace().events()).isZero();
    assertThat(log.warnings()).containsExactly("in: left out 1 allocation that had failed");
  }

  @Test
  void freesOfUnknownPointersAreSkippedWithOneCountedWarning() {
    Workload log = log("allocate,0x1,4", "free,0x2,8", "free,0x3,8");
    assertThat(events(log.trace())).isEqualTo("+4");
    assertThat(log.warnings()).singleElement().asString().contains("2 frees", "line 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          realloc,0x2,8|is not allocate, free or allocate failure
          allocate,0x1,8|is allocated again while it is live
          allocate,1.4E+14,8|is not a 64-bit hexadecimal number
          allocate,0x10000000000000000,8|is not a 64-bit hexadecimal number
          free,0x1,lots|is not a whole number
          allocate,0x2|is the file cut off?
          """)
  void aBadRowIsRefusedByLine(String row, String cause) {
    assertThatThrownBy(() -> log("allocate,0x1,4", row))
        .hasMessageStartingWith("in: line 3: ")
        .hasMessageContaining(cause);
  }

  @Test
  void aTraceGivesLifetimesInWhichUnfreedBuffersLastToTheEnd() {
    Workload log = log("allocate,0x1,4", "allocate,0x2,8", "free,0x1,4", "allocate,0x1,2");
    assertThat(buffers(log.lifetimes().problem())).isEqualTo("0[0,2)=4 1[1,4)=8 2[3,4)=2");
  }

  @Test
  void aLongRandomLogComesBackEventForEvent() {
    var random = new Random(1);
    List<String> rows = new ArrayList<>();
    List<long[]> live = new ArrayList<>();
    var expected = new StringJoiner(" ");
    for (int pointer = 1; pointer <= 30_000; pointer++) {
      boolean allocates = live.isEmpty() || random.nextInt(100) < 52;
      long[] buffer =
          allocates
              ? new long[] {pointer, random.nextLong(1L << random.nextInt(45))}
              : live.remove(random.nextInt(live.size()));
      if (allocates) {
        live.add(buffer);
      }
      rows.add((allocates ? "allocate," : "free,") + Long.toHexString(buffer[0]) + "," + buffer[1]);
      expected.add((allocates ? "+" : "-") + buffer[1]);
    }
    Workload log = log(rows.toArray(String[]::new));
    assertThat(events(log.trace())).isEqualTo(expected.toString());
    assertThat(log.lifetimes().problem().lowerBound()).isEqualTo(log.trace().peak().liveBytes());
  }
}
