package dev.berth.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.berth.trace.explain.Explanation;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.format.Lifetimes;
import dev.berth.trace.format.Workload;
import dev.berth.trace.torch.TorchRun;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever a file holds, it is read consistently or refused in one line. The tests run the seeds;
 * with {@code JAZZER_FUZZ=1}, Jazzer mutates them.
 */
class ReadersFuzzTest {
  static List<byte[]> tables() {
    String log =
        """
        Thread,Time,Action,Pointer,Size,Stream
        1,0,allocate,0x10,64,0x0
        1,0,allocate failure,(nil),9,0x0
        1,0,free,0x10,64,0x0
        """;
    String lifetimes =
        """
        title
        id;start;end;size;alignment;hint;offset;gaps
        "=a";0;9;1.048.576;4;0;8;1-2 4-6@2:5\r
        b;-1;1E+00;8,0;;;;
        """;
    return List.of(
        log.getBytes(UTF_8),
        lifetimes.getBytes(UTF_8),
        "id,lower,upper,size\na,0,1,\"4,096\"\n".getBytes(StandardCharsets.UTF_16),
        Inputs.gzip(log.getBytes(UTF_8)));
  }

  static List<byte[]> snapshots() {
    return List.of(
        new Snapshots()
            .entry("segment_map", 8192, 4096)
            .entry("alloc", 8192, 100, "a.cpp", "b.py")
            .free(4608, 9)
            .oom(9000, 10)
            .entry("segment_unmap", 9216, 1024)
            .segment(4096, 4096, Snapshots.block(4096, 512, "active_awaiting_free"))
            .bytes());
  }

  @MethodSource("tables")
  @FuzzTest(maxDuration = "10m")
  void table(byte[] bytes) {
    try {
      Workload workload = Inputs.read(bytes == null ? new byte[0] : bytes);
      Lifetimes lifetimes = workload.lifetimes();
      assertThat(workload.trace().peak().liveBytes())
          .isGreaterThanOrEqualTo(lifetimes.problem().lowerBound());
    } catch (BadFileException refusal) {
      assertThat(refusal.getMessage()).startsWith("in: ").hasLineCount(1);
    }
  }

  @MethodSource("snapshots")
  @FuzzTest(maxDuration = "10m")
  void snapshot(byte[] bytes) {
    try {
      TorchRun run =
          TorchRun.read(Inputs.file(bytes == null ? new byte[0] : bytes), OptionalInt.empty());
      Explanation explanation = Explanation.of(run);
      assertThat(explanation.events()).isEqualTo(run.trace().events());
      explanation.failures().forEach(failure -> assertThat(failure.reason()).isNotBlank());
    } catch (BadFileException refusal) {
      assertThat(refusal.getMessage()).startsWith("in: ").hasLineCount(1);
    }
  }
}
