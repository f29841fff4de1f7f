package dev.berth.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the interactive shell in a real terminal. */
class TerminalIT {
  @TempDir Path folder;

  @BeforeAll
  static void needsTmux() {
    Berth.needs("tmux");
  }

  @AfterEach
  void closeTerminal() {
    tmux("kill-server");
  }

  @Test
  void aLocalShellCompletesRemembersAndSurvivesCtrlC() {
    open(Berth.built(folder).process());
    converse();
    assertThat(folder.resolve(".berth_history")).content().contains("check cpu:0");
  }

  @Test
  void anAttachedShellDoesTheSame() throws IOException {
    try (Served served = new Served(folder)) {
      open(served.client());
      converse();
      served.gogo("pools").ok();
    }
  }

  @Test
  void ctrlCGivesThePlanSoFar() throws IOException {
    open(
        Berth.built(folder)
            .process(
                "plan", hardProblem(), "--time-limit", "1h", "--output", folder + "/layout.csv"));
    see("% best");

    type("C-c");

    see("status 130");
    assertThat(screen()).contains("the best layout so far", "EFFICIENCY");
    assertThat(Files.readAllLines(folder.resolve("layout.csv"))).hasSize(2001);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s & sleep 600", "%s | sleep 600", "each [1 2] { %s }"})
  void ctrlCEndsAllOfALineWithAPlanInIt(String line) throws IOException {
    String plan = "plan " + hardProblem() + " --time-limit 1h";
    open(Berth.built(folder).process("-c", line.formatted(plan)));
    see("% best");

    type("C-c");

    see("status 130");
    assertThat(screen()).containsOnlyOnce("berth: interrupted").doesNotContain("EFFICIENCY");
  }

  private String hardProblem() throws IOException {
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder("id,lower,upper,size\n");
    for (int id = 0; id < 2000; id++) {
      int start = random.nextInt(1000);
      rows.append(
          "%d,%d,%d,%d\n"
              .formatted(id, start, start + 1 + random.nextInt(300), 1 + random.nextInt(1 << 20)));
    }
    return Files.writeString(folder.resolve("hard.csv"), rows).toString();
  }

  private void converse() {
    see("berth>");
    type("chec", "Tab");
    see("checksum");
    type("C-c");
    seePrompt();
    type("check cp", "Tab");
    see("berth> check cpu:0");
    type("--si", "Tab");
    see("check cpu:0 --size");
    type("1m", "Enter");
    see("give back");
    seePrompt();

    type("b = alloc 3m --pool def", "Tab", "Enter");
    see("--pool default");
    seePrompt();
    type("echo asleep; sleep 600", "Enter");
    see("\nasleep");
    type("C-c");
    see("berth: interrupted");
    seePrompt();
    type("echo ($b size)", "Enter");
    see("3145728");
    seePrompt();

    type("pols", "Enter");
    see("did you mean pools?");
    seePrompt();
    type("C-l", "Up", "Up");
    see("berth> echo ($b size)\n\n");
    type("C-u", "exit 4", "Enter");
    see("status 4");
  }

  private void open(ProcessBuilder berth) {
    String command =
        berth.command().stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
    String environment =
        "HOME='" + folder + "' JAVA_HOME='" + System.getProperty("java.home") + "' ";
    tmux(
            "new-session",
            "-d",
            "-x",
            "120",
            "-y",
            "60",
            "sh",
            "-c",
            "trap : INT; " + environment + command + "; echo status $?; read line")
        .ok();
  }

  private void type(String... keys) {
    tmux(Stream.concat(Stream.of("send-keys", "--"), Stream.of(keys)).toArray(String[]::new)).ok();
  }

  private void see(String text) {
    Berth.await(() -> "no '" + text + "' in:\n" + screen(), () -> screen().contains(text));
  }

  private void seePrompt() {
    see("berth>\n\n");
  }

  private String screen() {
    return tmux("capture-pane", "-p").ok();
  }

  private Berth.Result tmux(String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("tmux", "-f", "/dev/null", "-S", folder + "/tmux"));
    command.addAll(List.of(arguments));
    return Berth.finish(new ProcessBuilder(command), "");
  }
}
