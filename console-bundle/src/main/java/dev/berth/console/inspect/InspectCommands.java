package dev.berth.console.inspect;

import dev.berth.console.command.MemCommand;
import java.util.List;

/** The commands of this package. */
public final class InspectCommands {
  /** In the order that {@code help} lists them. */
  public static final List<Class<? extends MemCommand>> ALL =
      List.of(
          DevicesCommand.class,
          PoolsCommand.class,
          BuffersCommand.class,
          PluginsCommand.class,
          StatsCommand.class,
          MapCommand.class,
          TopCommand.class,
          LeaksCommand.class);

  private InspectCommands() {}
}
