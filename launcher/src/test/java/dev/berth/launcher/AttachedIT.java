package dev.berth.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.launcher.Berth.Result;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user of a served container sees. */
class AttachedIT {
  @TempDir static Path folder;
  private static Served served;

  @BeforeAll
  static void serve() throws IOException {
    served = new Served(folder);
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  @Test
  void onlyTheOwnerCanOpenTheSocket() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(served.socket)))
        .isEqualTo("rw-------");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a $b (c) {d} 'e' \"f\" * ; | é \\", "@file ${user.home}", "null"})
  void aCommandsArgumentsArriveExactly(String tag) {
    String buffer = served.attach("alloc", "1 KiB", "--tag", tag).ok().replaceFirst("(?s) .*", "");

    assertThat(served.gogo("buffers; free " + buffer).ok()).contains("  " + tag + "\n");
  }

  @Test
  void exitStatusesAndStandardErrorReachTheClient() {
    assertThat(served.attach("devcies").failed(2))
        .isEqualTo("berth: unknown command 'devcies'; did you mean devices?");
    Result full =
        served.attach(
            "-c", "pool create tiny --limit 1m; echo made; alloc 2m --pool tiny; echo never");
    assertThat(full.failed(1)).contains("tiny", "2 MiB");
    assertThat(full.out()).isEqualTo("made\n");
  }

  @Test
  void relativeFileNamesAreTheClients() throws IOException {
    Files.writeString(
        served.desk.resolve("job.gogo"),
        "lb -s > bundles.txt\nstats --json > stats.json\nsnapshot default --output pool.json");

    served.attach("job.gogo").ok();

    assertThat(served.desk.resolve("bundles.txt")).content().contains("dev.berth.core");
    assertThat(served.desk.resolve("stats.json")).content().startsWith("{\"pools\":");
    assertThat(served.desk.resolve("pool.json")).isNotEmptyFile();
  }

  @Test
  void commandsReturnObjects() {
    String out =
        served
            .gogo(
                "b = mem:alloc 64KiB; echo ($b size); p = (pools); echo ((($p get pools) get 0) get"
                    + " pool); mem:free $b")
            .ok();

    assertThat(out).isEqualTo("65536\ndefault\n");
  }

  @Test
  void aSecondReleaseAndAnUnsetVariableAreClearErrors() {
    assertThat(served.gogo("b = alloc 1k; free $b; free $b").failed(2)).contains("released");
    assertThat(served.gogo("free $nothing").failed(2)).contains("no value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          alloc lots | cat; echo never      ! 2
          cat missing.txt; echo never       ! 1
          update 999; echo never            ! 2
          install missing.jar; echo never   ! 2
          echo never; echo {                ! 2
          throw oops && echo never          ! 1
          source missing.gogo; echo never   ! 2
          """)
  void everyKindOfFailureEndsAScript(String source, int status) {
    Result result = served.gogo(source);

    result.failed(status);
    assertThat(result.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          pools | grep absent               ! 1 ! `pools | grep absent` failed with status 1
          pools | grep absent && echo never ! 1 ! `pools | grep absent` failed with status 1
          pools | grep absent > found.txt   ! 1 ! `pools | grep absent > found.txt` failed
          alloc lots | cat                  ! 2 ! lots' is not a size
          x = (alloc lots | cat)            ! 2 ! lots' is not a size
          if { true } { source ok.gogo; alloc lots | cat; y = "" } ! 2 ! lots' is not a size
          each [1] { cat missing.txt }      ! 1 ! cat:
          sleep soon                        ! 2 ! sleep:
          pools > missing/pools.txt         ! 2 ! pools.txt: no such file or folder
          """)
  void aScriptsFailureIsOneLineThatNamesItsPlace(String statement, int status, String cause)
      throws IOException {
    Files.writeString(served.desk.resolve("ok.gogo"), "x = 1");
    Files.writeString(served.desk.resolve("fails.gogo"), "\n" + statement + "\necho never\n");

    Result typed = served.gogo(statement + "; echo never");
    Result sourced = served.gogo("source fails.gogo; echo never");

    assertThat(typed.failed(status)).startsWith("berth: ").contains(cause);
    assertThat(sourced.failed(status)).startsWith("fails.gogo:2: ").contains(cause);
    assertThat(typed.out() + sourced.out()).isEmpty();
  }

  @Test
  void aGrepThatFindsNothingIsQuietWhenThatIsHandled() throws IOException {
    String line = "pools | grep absent && echo found || echo none; echo on || echo never";
    Files.writeString(served.desk.resolve("asks.gogo"), line);

    assertThat(served.gogo(line).ok()).isEqualTo("none\non\n");
    assertThat(served.gogo("source asks.gogo").ok()).isEqualTo("none\non\n");
  }

  @Test
  void aScriptCanCallTheMethodsOfAnyListInAResult() {
    assertThat(served.gogo("echo (((leaks default --sample 0) get pools) size)").ok())
        .isEqualTo("1\n");
  }

  @Test
  void theListOfBundlesRefusesToPassForJson() {
    assertThat(served.attach("lb", "--json").failed(2)).contains("no --json");
  }

  @Test
  void aFailureCanBeHandledAndExitSetsTheStatus() {
    Result result =
        served.gogo("alloc lots || echo fallback; echo on || echo never; exit 3; echo never");

    assertThat(result.out()).isEqualTo("fallback\non\n");
    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void aSourcedScriptSharesTheSessionsVariables() throws IOException {
    Files.writeString(served.desk.resolve("setup.gogo"), "n = 5\npools\n");

    assertThat(served.gogo("source setup.gogo; echo $n").ok()).startsWith("POOL").endsWith("\n5\n");
  }

  @Test
  void aBrokenJarFailsTheUpdateAndLeavesTheBundleRunning() throws IOException {
    Files.writeString(served.desk.resolve("broken.jar"), "not a jar");

    assertThat(served.gogo("update cpu broken.jar").failed(1)).contains("dev.berth.cpu");
    assertThat(served.gogo("lb -s | grep dev.berth.cpu").ok()).contains("Active").hasLineCount(1);
  }

  @Test
  void aSessionAndItsBuffersOutliveAnUpdateOfTheConsole() {
    String out =
        served
            .gogo(
                "b = alloc 1m; fill $b --seed 1; checksum $b; update console; refresh; checksum $b;"
                    + " free $b")
            .ok();

    assertThat(out).matches("(\\w{8}\n)\\1");
  }

  @Test
  void theConsoleCanCloseAPoolThatItDidNotCreate() throws IOException {
    Files.writeString(served.home.resolve("etc/dev.berth.pool~foreign.cfg"), "limit = 1 MiB\n");
    served.awaitOutput("pools", pools -> pools.contains("foreign"));

    assertThat(served.gogo("pool close foreign; pools").ok()).doesNotContain("foreign");
  }

  @Test
  void doctorNamesAStoppedBundle() {
    assertThat(served.gogo("stop planner; doctor; start planner").ok())
        .contains("dev.berth.planner is stopped");
  }

  @Test
  void messagesOfSystemLoggersReachTheOsgiLog() {
    assertThat(served.gogo("log info").ok()).contains("serving on");
    served.gogo("pool create logged; b = alloc 1k --pool logged; pool close logged; free $b").ok();
    served.awaitOutput(
        "log warn", log -> log.matches("(?s).*WARNING - Bundle: dev.berth.core - [^\n]*logged.*"));
  }

  @Test
  void aClientThatVanishesOrSendsRubbishDisturbsNothing() throws IOException {
    Process client = served.client("-c", "echo started; sleep 600").start();
    assertThat(client.inputReader().readLine()).isEqualTo("started");
    assertThat(served.gogo("echo beside").ok()).isEqualTo("beside\n");
    client.destroyForcibly().onExit().join();
    try (SocketChannel stranger = SocketChannel.open(UnixDomainSocketAddress.of(served.socket))) {
      stranger.write(ByteBuffer.wrap("\0\4OPEN\177\0\0\0".getBytes(UTF_8)));
      assertThat(stranger.read(ByteBuffer.allocate(1))).isEqualTo(-1);
    }

    assertThat(served.gogo("echo after").ok()).isEqualTo("after\n");
  }

  @Test
  void promtoolAcceptsTheMetricsWhateverThePoolsAreCalled() {
    Berth.needs("promtool");
    served.attach("pool", "create", "<script>\"=1+1\\", "--limit", "1g").ok();
    String metrics = served.gogo("b = alloc 1k; stats --prometheus; free $b").ok();

    Berth.finish(new ProcessBuilder("promtool", "check", "metrics"), metrics).ok();
    assertThat(metrics)
        .contains(
            "berth_pool_limit_bytes{pool=\"<script>\\\"=1+1\\\\\"} 1073741824",
            "berth_account_live_bytes{account=\"default/dev.berth.console\"}");
  }
}
