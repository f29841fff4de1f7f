package dev.berth.console.trace;

import dev.berth.console.command.MemCommand;
import java.util.List;

/** The commands of this package. */
public final class TraceCommands {
  /** All of them, in the order that help lists them. */
  public static final List<Class<? extends MemCommand>> ALL =
      List.of(
          ReplayCommand.class,
          PlanCommand.class,
          ExplainCommand.class,
          RecordCommand.class,
          SnapshotCommand.class);

  private TraceCommands() {}
}
