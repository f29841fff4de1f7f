package dev.berth.trace.torch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.trace.Inputs;
import dev.berth.trace.explain.Explanation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotWriterTest {
  /** Prints the live blocks, after checking the rules that PyTorch's viewer relies on. */
  private static final String CHECK =
      """
      import pickle, sys
      live = []
      for segment in pickle.load(sys.stdin.buffer)["segments"]:
          at = segment["address"]
          for block in segment["blocks"]:
              assert block["address"] == at
              at += block["size"]
              if block["state"] == "active_allocated":
                  live.append((block["requested_size"], block["frames"][0]["name"]))
          assert at == segment["address"] + segment["total_size"] < 2**53
      print(sorted(live))
      """;

  private final MemoryManager memory = MemoryManager.open();
  private final Pool pool = memory.createPool(PoolSpec.named("p"));

  @AfterEach
  void close() {
    pool.clear();
    memory.close();
  }

  private byte[] export() throws IOException {
    Buffer hole = pool.allocate(3 << 20);
    pool.allocate(Request.of(1000).tagged("<b>"));
    pool.allocate(64).release();
    pool.child("model", Allocator.UNLIMITED).allocate(5 << 20);
    hole.release();
    var out = new ByteArrayOutputStream();
    SnapshotWriter.write(pool.snapshot(), out);
    return out.toByteArray();
  }

  @Test
  void anExportedPoolIsExplainedWithThePoolsOwnFigures() throws IOException {
    var explanation = Explanation.of(TorchRun.read(Inputs.file(export()), OptionalInt.empty()));
    assertThat(explanation.finalLiveBytes()).isEqualTo(pool.stats().liveBytes());
    assertThat(explanation.finalReservedBytes()).isEqualTo(pool.stats().reservedBytes());
    assertThat(explanation.holdersAtEnd().getFirst().name()).startsWith("p/model");
    assertThat(explanation.warnings()).isEmpty();
  }

  @Test
  void pythonLoadsItAndItsBlocksTileTheirSegments(@TempDir Path folder) throws Exception {
    Path script = Files.writeString(folder.resolve("check.py"), CHECK);
    Path pickle = Files.write(folder.resolve("pool.pickle"), export());
    Process python;
    try {
      python =
          new ProcessBuilder("python3", script.toString())
              .redirectInput(pickle.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException missing) {
      assertThat(System.getenv("CI")).as("CI must have python3").isNotEqualTo("true");
      python = abort("python3 is not installed");
    }
    assertThat(new String(python.getInputStream().readAllBytes(), UTF_8).strip())
        .isEqualTo("[(1000, '<b>'), (5242880, 'untagged')]");
  }
}
