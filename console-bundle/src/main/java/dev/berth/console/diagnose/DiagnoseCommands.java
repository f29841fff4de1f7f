package dev.berth.console.diagnose;

import dev.berth.console.command.MemCommand;
import java.util.List;

/** The commands of this package. */
public final class DiagnoseCommands {
  /** In the order that {@code help} lists them. */
  public static final List<Class<? extends MemCommand>> ALL =
      List.of(CheckCommand.class, DoctorCommand.class);

  private DiagnoseCommands() {}
}
