package dev.berth.behaviour;

import static dev.berth.behaviour.Rig.MIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.admin.ManagerSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A limit on the size of files fails a write half way, as a full disk does, and needs no root. */
class FullDiskTest {
  /** Two buffers and a half, in the shell's blocks. */
  private static final int BLOCKS = 5 * MIB / 2 / 512;

  /** Runs under the limit, and spills to the given directory. */
  public static void main(String[] args) {
    TestDevice device = TestDevice.host("host:0", 2 * MIB);
    try (MemoryManager memory = ManagerSpec.empty().with(device).with(new FirstFit()).open()) {
      Pool pool =
          memory.createPool(
              Rig.on("host:0").option("spill", "true").option("spill-directory", args[0]));
      List<Buffer> buffers = Rig.patternedBuffers(pool, 4, MIB);

      for (Runnable needsRoom :
          List.<Runnable>of(() -> pool.allocate(MIB), () -> Rig.addressOf(buffers.getFirst()))) {
        assertThatThrownBy(needsRoom::run)
            .isInstanceOf(BerthException.class)
            .hasMessageContainingAll("Cannot write the spill file", args[0]);
        Rig.assertPatterns(buffers);
        assertThat(pool.stats().liveBytes()).isEqualTo(4 * MIB);
        assertThat(pool.stats().spilledBytes()).isEqualTo(2 * MIB);
      }

      buffers.getFirst().close();
      pool.allocate(MIB).close();
      Rig.assertPatterns(buffers);
      pool.clear();
      assertThat(pool.stats().spilledBytes()).isZero();
    }
  }

  @Test
  @Timeout(60)
  @EnabledOnOs(OS.LINUX)
  void aFullDiskFailsTheRequestThatNeedsRoomAndLosesNothing(@TempDir Path directory)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -f " + BLOCKS + " && exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                directory.toString())
            .redirectErrorStream(true)
            .start();

    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
  }
}
