package dev.berth.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.launcher.Berth.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The walk through a running container that docs/operating.md describes. */
class OperatorIT {
  private static final String WORKLOAD =
      """
      kept = alloc 8m --pool work
      fill $kept --seed 1
      expected = checksum $kept
      echo working
      while { true } {
        b = alloc 1m --pool work
        fill $b --seed 2
        free $b
        if { not { $expected equals (checksum $kept) } } { throw "the bytes changed" }
      }
      """;

  @TempDir Path folder;

  @Test
  void underLoadAnOperatorFindsALeakLowersALimitSwapsTheDeviceAndTakesASnapshot()
      throws IOException {
    try (Served served = new Served(folder)) {
      Files.writeString(served.home.resolve("etc/dev.berth.pool~work.cfg"), "limit = 1 GiB\n");
      served.awaitOutput("pools", pools -> pools.contains("work"));
      Process load = served.client("-c", WORKLOAD).redirectErrorStream(true).start();
      try {
        assertThat(load.inputReader().readLine()).isEqualTo("working");

        served.attach("leaks", "work", "--sample", "1").ok();
        served.gogo("alloc 3m --pool work --tag forgotten").ok();
        served.awaitOutput(
            "leaks --gc", leaks -> leaks.contains("work/dev.berth.console lost 3 MiB"));

        served.attach("limit", "work/dev.berth.console", "32m").ok();
        assertThat(served.gogo("alloc 64m --pool work").failed(1)).contains("32 MiB");

        Files.copy(served.home.resolve("bundles/berth-cpu.jar"), served.desk.resolve("new.jar"));
        served.attach("-c", "update dev.berth.cpu new.jar; refresh").ok();
        assertThat(served.gogo("drain cpu:0 --old; buffers work").out())
            .containsPattern("8 MiB +cpu:0 +[23] ");

        served.attach("snapshot", "work", "--output", "work.json").ok();
        assertThat(served.desk.resolve("work.json")).content().contains("forgotten");
        assertThat(load.isAlive()).as("the workload saw no error").isTrue();
      } finally {
        load.destroyForcibly();
      }
    }
  }

  @Test
  void editingAndDeletingAPoolsFileTakeEffectAndFreeNothing() throws IOException {
    try (Served served = new Served(folder)) {
      Path file = served.home.resolve("etc/dev.berth.pool~my-pool.cfg");
      Files.writeString(file, "limit = 3 MiB\n");
      served.awaitOutput("pools", pools -> pools.matches("(?s).*my-pool .* 3 MiB.*"));
      served.gogo("alloc 1k --pool my-pool --tag kept").ok();

      Files.writeString(file, "limit = 17 MiB\n");
      served.awaitOutput("pools", pools -> pools.contains("17 MiB"));
      Files.delete(file);
      served.awaitOutput("pools", pools -> !pools.contains("my-pool"));

      assertThat(served.gogo("buffers").ok()).contains("kept");
    }
  }

  @Test
  void aSocketIsNeverTakenOverAndSigtermStopsTheContainerCleanly() throws IOException {
    try (Served served = new Served(folder)) {
      Result second = served.berth.run("serve", "--socket", served.socket.toString());
      assertThat(second.failed(2)).contains("another process is serving");
      served.gogo("pools").ok();

      served.process.destroy();

      assertThat(served.process.onExit().join().exitValue()).isZero();
      assertThat(served.socket).doesNotExist();
      assertThat(served.log).content().doesNotContain("error", "warning", "Exception");
    }
  }
}
