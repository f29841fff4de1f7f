package dev.berth.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The launcher's command line. Options end at the first word, where a command's own begin. */
@Command(name = "berth")
final class Arguments {
  static final String USAGE =
      """
      Usage: berth                       the interactive shell
             berth COMMAND [ARGUMENT...] one command
             berth -c 'GOGO LINE'        any Gogo commands, such as lb, stop, start and update
             berth FILE.gogo [ARGUMENT...]
                                         a script, up to the first command that fails
             berth serve --socket PATH   a container without a terminal
             berth --attach PATH ...     any of the first four, in that container
             berth --version

      --debug shows stack traces and Berth's debugging messages.
      """;

  @Option(names = "--attach", paramLabel = "PATH")
  @Nullable Path attach;

  @Option(names = "--socket", paramLabel = "PATH")
  @Nullable Path socket;

  @Option(names = "-c", paramLabel = "LINE")
  @Nullable String line;

  @Option(names = "--json")
  boolean json;

  @Option(names = "--debug")
  boolean debug;

  @Option(names = {"-h", "--help"})
  boolean help;

  @Option(names = {"-V", "--version"})
  boolean version;

  @Parameters List<String> words = new ArrayList<>();

  /** Throws an {@link IllegalArgumentException} that says what is wrong with bad usage. */
  static Arguments parse(String... args) {
    if (args.length > 0 && !args[0].startsWith("-") && !args[0].equals("serve")) {
      // The command will need picocli, which is slow to load: do that while Felix starts.
      Thread.ofPlatform().daemon().start(() -> parse(true, new String[0]));
      Arguments plain = new Arguments();
      plain.words = List.of(args);
      return plain;
    }
    Arguments arguments = parse(true, args);
    if (arguments.serves()) {
      arguments = parse(false, args);
    }
    String problem = arguments.help ? null : arguments.problem();
    if (problem != null) {
      throw new IllegalArgumentException(problem);
    }
    return arguments;
  }

  private static Arguments parse(boolean stopAtFirstWord, String[] args) {
    Arguments arguments = new Arguments();
    try {
      new CommandLine(arguments)
          .setStopAtPositional(stopAtFirstWord)
          .setExpandAtFiles(false)
          .setInterpolateVariables(false)
          .parseArgs(args);
    } catch (ParameterException e) {
      throw new IllegalArgumentException(e.getMessage() + " (see `berth --help`)", e);
    }
    return arguments;
  }

  private @Nullable String problem() {
    if (serves() ? socket == null || attach != null || words.size() > 1 : socket != null) {
      return "usage: berth serve --socket PATH";
    }
    if (json && (words.isEmpty() || line != null || serves() || namesScript())) {
      return "--json belongs to a command, as in `berth devices --json`";
    }
    return null;
  }

  boolean serves() {
    return line == null && !words.isEmpty() && words.getFirst().equals("serve");
  }

  boolean namesScript() {
    return !words.isEmpty() && words.getFirst().toLowerCase(Locale.ROOT).endsWith(".gogo");
  }

  /** Returns the words of the one command, with the flags that were typed before it. */
  List<String> command() {
    List<String> command = new ArrayList<>(words);
    if (help) {
      command.add(1, "--help");
    }
    if (json) {
      command.add(1, "--json");
    }
    return command;
  }
}
