package dev.berth.console.command;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Sets picocli up in the same way for every command. */
public final class Syntax {
  static final String JSON = "--json";
  static final String DEBUG = "--debug";

  private Syntax() {}

  /** Returns a parser for one run of a command, with file names relative to a directory. */
  public static CommandLine of(Class<? extends MemCommand> command, Path directory) {
    CommandLine line = new CommandLine(command);
    addSharedOptions(line.getCommandSpec());
    return line.registerConverter(Path.class, directory::resolve)
        .registerConverter(Duration.class, new DurationConverter())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setExpandAtFiles(false)
        .setInterpolateVariables(false);
  }

  private static void addSharedOptions(CommandSpec spec) {
    spec.addOption(OptionSpec.builder(JSON).description("Print one JSON document.").build());
    spec.addOption(OptionSpec.builder(DEBUG).description("Show a failure's stack trace.").build());
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    spec.subcommands().values().forEach(sub -> addSharedOptions(sub.getCommandSpec()));
  }

  /** Returns a command's help, with its examples. */
  public static String help(CommandLine line) {
    UsageMessageSpec usage = line.getCommandSpec().usageMessage();
    usage
        .width(100)
        .sortOptions(false)
        .sortSynopsis(false)
        .footerHeading("%nExamples:%n")
        .footer(Arrays.stream(usage.footer()).map(text -> "  " + text).toArray(String[]::new));
    return line.getUsageMessage(Ansi.OFF).stripTrailing();
  }

  /** Puts a usage error on one line, with the likely meaning of a mistyped word. */
  static String explain(ParameterException error) {
    List<String> likely =
        error instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    String command = error.getCommandLine().getCommandSpec().qualifiedName();
    return String.valueOf(error.getMessage())
            .replaceFirst("positional parameter at index \\S+ \\((.+?)\\)", "$1")
            .replaceFirst("^Unmatched (arguments?) (?:at|from) index \\d+", "Unexpected $1")
            .replaceFirst("^Value for option option", "Value for option")
            .replaceFirst("' is not (an int|a long)$", "' is not a whole number, or is too large")
        + (likely.isEmpty()
            ? " (see `" + command + " --help`)"
            : "; did you mean " + String.join(" or ", likely) + "?");
  }
}
