package dev.berth.console.catalog;

import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.command.Syntax;
import dev.berth.console.output.Fields;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "help",
    description = "List the commands, or explain one with examples.",
    footer = {"help", "help pool create"})
final class HelpCommand implements MemCommand {
  private static final String OTHERS =
      "Bundles: lb, install, start, stop, update, refresh, uninstall, log. See `felix:help`.";

  @Parameters(paramLabel = "COMMAND", description = "The command to explain.")
  private List<String> words = new ArrayList<>();

  @Override
  public Reply run(Invocation invocation) {
    if (words.isEmpty()) {
      return overview();
    }
    CommandLine line =
        Syntax.of(
            Catalog.find(words.getFirst()).orElseThrow(this::unknown), invocation.directory());
    for (String word : words.subList(1, words.size())) {
      line = line.getSubcommands().get(word);
      if (line == null) {
        throw unknown();
      }
    }
    String help = Syntax.help(line);
    return Reply.of(Fields.of("help", help), help);
  }

  private CommandFailure unknown() {
    return CommandFailure.badInput(
        "no mem: command '%1$s'; see `help`, or `felix:help %1$s`"
            .formatted(String.join(" ", words)));
  }

  private static Reply overview() {
    List<Fields> commands = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Catalog.Group group : Catalog.GROUPS) {
      text.append(group.title()).append('\n');
      for (var command : group.commands()) {
        Command about = command.getAnnotation(Command.class);
        commands.add(Fields.of("command", about.name()).and("description", about.description()[0]));
        text.append("  %-9s %s\n".formatted(about.name(), about.description()[0]));
      }
    }
    return Reply.of(Fields.of("commands", commands), text + "\n" + OTHERS);
  }
}
