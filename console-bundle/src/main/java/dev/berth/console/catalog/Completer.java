package dev.berth.console.catalog;

import dev.berth.AllocatorStats;
import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.admin.Admin;
import dev.berth.admin.PluginInfo;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Syntax;
import dev.berth.plan.Planner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completes the arguments of a command, from its syntax and from what is running. */
public final class Completer {
  private static final int MAX_CANDIDATES = 500;

  private final Invocation invocation;

  /** Creates a completer for one user. */
  public Completer(Invocation invocation) {
    this.invocation = invocation;
  }

  /** Returns what the last word could become. The first is the command's name. */
  public List<String> complete(List<String> words) {
    return Catalog.find(words.getFirst()).stream()
        .map(command -> Syntax.of(command, invocation.directory()).getCommandSpec())
        .flatMap(spec -> candidates(spec, words.subList(1, words.size())))
        .filter(candidate -> candidate.startsWith(words.getLast()))
        .limit(MAX_CANDIDATES)
        .distinct()
        .sorted()
        .toList();
  }

  private Stream<String> candidates(CommandSpec spec, List<String> words) {
    String partial = words.getLast();
    OptionSpec awaitsValue = null;
    int position = 0;
    for (int i = 0; i < words.size() - 1; i++) {
      String word = words.get(i);
      CommandLine subcommand = spec.subcommands().get(word);
      if (awaitsValue != null) {
        awaitsValue = null;
      } else if (subcommand != null) {
        return candidates(subcommand.getCommandSpec(), words.subList(i + 1, words.size()));
      } else if (word.startsWith("-")) {
        OptionSpec option = spec.optionsMap().get(word);
        awaitsValue = option != null && option.arity().min() > 0 ? option : null;
      } else {
        position++;
      }
    }
    if (awaitsValue != null) {
      return values(awaitsValue, partial);
    }
    if (partial.startsWith("-")) {
      return spec.options().stream().filter(o -> !o.hidden()).map(OptionSpec::longestName);
    }
    int index = position;
    return Stream.concat(
        spec.subcommands().keySet().stream(),
        spec.positionalParameters().stream()
            .filter(parameter -> parameter.index().contains(index))
            .flatMap(parameter -> values(parameter, partial)));
  }

  private Stream<String> values(ArgSpec argument, String partial) {
    if (argument.type() == Path.class) {
      return files(partial);
    }
    String earlier = partial.substring(0, partial.lastIndexOf(',') + 1);
    return named(argument.paramLabel()).map(name -> earlier + name);
  }

  private Stream<String> named(String label) {
    return switch (label) {
      case "COMMAND" -> Catalog.all().stream().map(Catalog::name);
      case "DEVICE" ->
          Stream.concat(
              all(MemoryManager.class).flatMap(m -> m.devices().stream()).map(DeviceInfo::name),
              plugins(PluginInfo.Kind.DEVICE));
      case "STRATEGY" -> plugins(PluginInfo.Kind.STRATEGY);
      case "PLANNER" -> all(Planner.class).map(Planner::name);
      case "POOL" ->
          all(MemoryManager.class).flatMap(m -> m.pools().stream()).map(p -> p.spec().name());
      case "ACCOUNT" ->
          all(Admin.class).flatMap(a -> a.allocators().stream()).map(AllocatorStats::name);
      case "BUFFER" -> all(Admin.class).flatMap(a -> a.buffers().stream()).map(Operands::name);
      default -> Stream.empty();
    };
  }

  private Stream<String> plugins(PluginInfo.Kind kind) {
    return all(Admin.class)
        .flatMap(admin -> admin.plugins().stream())
        .filter(plugin -> plugin.kind() == kind)
        .map(PluginInfo::name);
  }

  private <T> Stream<T> all(Class<T> type) {
    return invocation.services().all(type).stream();
  }

  private Stream<String> files(String partial) {
    String folder = partial.substring(0, partial.lastIndexOf('/') + 1);
    try (Stream<Path> files = Files.list(invocation.directory().resolve(folder))) {
      return files
          .map(file -> folder + file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
          .toList()
          .stream();
    } catch (IOException | InvalidPathException _) {
      return Stream.empty();
    }
  }
}
