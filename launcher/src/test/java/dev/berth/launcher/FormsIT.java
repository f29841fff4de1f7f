package dev.berth.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.launcher.Berth.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms of the command line that start a container of their own. */
class FormsIT {
  @TempDir Path folder;

  @Test
  void theCheckoutsScriptRunsACommandFromAnyDirectory() {
    String json = new Berth(Berth.CHECKOUT.resolve("berth"), folder).run("devices", "--json").ok();

    assertThat(json)
        .startsWith("{\"devices\":[{\"device\":\"cpu:0\"")
        .endsWith("}]}\n")
        .hasLineCount(1);
    assertThat(folder).isEmptyDirectory();
    assertThat(Berth.BUILT.resolve("lib/berth.aot")).isNotEmptyFile();
  }

  @Test
  void everyBundleIsUpBeforeTheFirstCommand() {
    String out = Berth.built(folder).run("-c", "lb -s; doctor").ok();

    assertThat(out.lines().filter(line -> line.contains("|dev.berth.")))
        .hasSize(11)
        .allMatch(line -> line.contains("Active"));
    assertThat(out).doesNotContain("problem");
  }

  @Test
  void theHotSwapTourShowsEqualChecksumsOnANewGeneration() {
    String out =
        Berth.built(folder).run(Berth.CHECKOUT.resolve("examples/hot-swap.gogo").toString()).ok();

    assertThat(out)
        .containsPattern("checksum before: (\\w{8})\nchecksum after:  \\1")
        .containsPattern("256 MiB +cpu:0 +[23] ");
  }

  @Test
  void aScriptSavedOnWindowsStopsAtItsFirstFailureAndNamesTheLine() throws IOException {
    Files.writeString(
        folder.resolve("a b.gogo"),
        "\uFEFF# é\r\necho $1\r\n\r\nalloc lots\r\necho never\r\n",
        StandardCharsets.UTF_16LE);

    Result result = Berth.built(folder).run("a b.gogo", "first é");

    assertThat(result.failed(2)).startsWith("a b.gogo:4: 'lots' is not a size");
    assertThat(result.out()).isEqualTo("first é\n");
  }

  @Test
  void pipedCommandsAllRunAndAFailureSetsTheStatus() {
    Result result =
        Berth.finish(Berth.built(folder).process(), "x = 7\nnothing\neach [$x] {\n echo $it\n}\n");

    assertThat(result.failed(2)).contains("unknown command 'nothing'");
    assertThat(result.out()).isEqualTo("7\n");
  }

  @Test
  void configuredPoolsExistForTheFirstCommandHoweverTheirFilesWereSaved() throws IOException {
    Path home = folder.resolve("home");
    Berth berth = Berth.copy(home, folder);
    Files.move(
        home.resolve("etc/dev.berth.pool~tensors.cfg.sample"),
        home.resolve("etc/dev.berth.pool~tensors.cfg"));
    Files.writeString(home.resolve("etc/dev.berth.pool~utf-8.cfg"), "\uFEFFlimit = 3 MiB\r\n");
    Files.writeString(
        home.resolve("etc/dev.berth.pool-wide.cfg"), "limit = 5 MiB\r\n", StandardCharsets.UTF_16);
    Files.writeString(home.resolve("etc/dev.berth.pool~loud.CFG"), "limit = 7 MiB\n");

    assertThat(berth.run("pools").ok())
        .containsPattern("tensors .* 4 GiB")
        .containsPattern("utf-8 .* 3 MiB")
        .containsPattern("wide .* 5 MiB")
        .containsPattern("loud .* 7 MiB");
  }

  @Test
  void badUsageIsOneLineAndStatus2() {
    Berth berth = Berth.built(folder);

    assertThat(berth.run("--atach", "x").failed(2)).contains("--atach");
    assertThat(berth.run("serve").failed(2)).contains("--socket PATH");
    assertThat(berth.run("missing.gogo").failed(2)).contains("missing.gogo: no such file");
    assertThat(berth.run("--attach", "nowhere", "pools").failed(2))
        .contains("nowhere: cannot attach");
  }

  @Test
  void aRunLeavesNothingInTheTemporaryDirectory() {
    ProcessBuilder process = Berth.built(folder).process("alloc", "1m");
    process.environment().put("BERTH_OPTS", "-Djava.io.tmpdir=" + folder);

    assertThat(Berth.finish(process, "").ok()).contains("1 MiB on cpu:0");
    assertThat(folder).isEmptyDirectory();
  }
}
