package dev.berth.console.buffer;

import dev.berth.console.command.MemCommand;
import java.util.List;

/** The commands of this package. */
public final class BufferCommands {
  /** In the order that {@code help} lists them. */
  public static final List<Class<? extends MemCommand>> ALL =
      List.of(
          PoolCommand.class,
          AllocCommand.class,
          FreeCommand.class,
          RetainCommand.class,
          FillCommand.class,
          ChecksumCommand.class);

  private BufferCommands() {}
}
