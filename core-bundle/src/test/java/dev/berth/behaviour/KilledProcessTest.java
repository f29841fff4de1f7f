package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.admin.ManagerSpec;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class KilledProcessTest {
  /** Spills to a file in the given directory, says how much, and waits to be killed. */
  public static void main(String[] args) throws IOException {
    MemoryManager memory =
        ManagerSpec.empty().with(TestDevice.host("host:0", Rig.MIB)).with(new FirstFit()).open();
    Pool pool =
        memory.createPool(
            Rig.on("host:0").option("spill", "true").option("spill-directory", args[0]));
    Rig.patternedBuffers(pool, 2, Rig.MIB);
    System.out.println(pool.stats().spillWrittenBytes());
    System.exit(System.in.read());
  }

  @Test
  @Timeout(60)
  @DisabledOnOs(OS.WINDOWS)
  void aKilledProcessLeavesNoSpillFile(@TempDir Path directory)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-cp", classPath, getClass().getName(), directory.toString())
            .start();
    try (BufferedReader output = process.inputReader()) {
      assertThat(output.readLine()).isEqualTo(Integer.toString(Rig.MIB));
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(directory).isEmptyDirectory();
  }
}
