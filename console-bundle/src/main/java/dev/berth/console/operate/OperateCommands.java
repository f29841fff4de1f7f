package dev.berth.console.operate;

import dev.berth.console.command.MemCommand;
import java.util.List;

/** The commands of this package. */
public final class OperateCommands {
  /** In the order that {@code help} lists them. */
  public static final List<Class<? extends MemCommand>> ALL =
      List.of(
          TrimCommand.class,
          DefragCommand.class,
          SpillCommand.class,
          MoveCommand.class,
          LimitCommand.class,
          DrainCommand.class,
          UndrainCommand.class);

  private OperateCommands() {}
}
