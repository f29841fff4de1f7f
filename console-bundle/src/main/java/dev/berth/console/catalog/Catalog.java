package dev.berth.console.catalog;

import dev.berth.console.buffer.BufferCommands;
import dev.berth.console.command.MemCommand;
import dev.berth.console.diagnose.DiagnoseCommands;
import dev.berth.console.inspect.InspectCommands;
import dev.berth.console.operate.OperateCommands;
import dev.berth.console.trace.TraceCommands;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

/** Every command, grouped as {@code help} lists them. */
public final class Catalog {
  record Group(String title, List<Class<? extends MemCommand>> commands) {}

  static final List<Group> GROUPS =
      List.of(
          new Group("Look at live memory", InspectCommands.ALL),
          new Group("Work by hand", BufferCommands.ALL),
          new Group("Act on live memory", OperateCommands.ALL),
          new Group("Traces and layouts", TraceCommands.ALL),
          new Group("Find faults", DiagnoseCommands.ALL),
          new Group("Learn more", List.of(HelpCommand.class)));

  private Catalog() {}

  /** Returns all commands. */
  public static List<Class<? extends MemCommand>> all() {
    return GROUPS.stream().flatMap(group -> group.commands().stream()).toList();
  }

  /** Returns the command of that name, which may carry the scope. */
  public static Optional<Class<? extends MemCommand>> find(String name) {
    String plain = name.replaceFirst("^mem:", "");
    return all().stream().filter(command -> name(command).equals(plain)).findFirst();
  }

  /** Returns a command's name. */
  public static String name(Class<? extends MemCommand> command) {
    return command.getAnnotation(Command.class).name();
  }
}
