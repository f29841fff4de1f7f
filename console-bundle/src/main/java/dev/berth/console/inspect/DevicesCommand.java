package dev.berth.console.inspect;

import dev.berth.BerthException;
import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import java.util.function.LongSupplier;
import picocli.CommandLine.Command;

@Command(
    name = "devices",
    description = "List the devices, with any generation that is still draining.",
    footer = "devices")
final class DevicesCommand implements MemCommand {
  private static final Columns<DeviceInfo> COLUMNS =
      new Columns<DeviceInfo>()
          .text("device", "DEVICE", DeviceInfo::name)
          .count("generation", "GEN", DeviceInfo::generation)
          .text("state", "STATE", DeviceInfo::state)
          .bytes("totalBytes", "TOTAL", device -> ifKnown(device::totalBytes))
          .bytes("freeBytes", "FREE", device -> ifKnown(device::freeBytes))
          .text("bundle", "BUNDLE", DeviceInfo::origin)
          .text("description", "DESCRIPTION", DeviceInfo::description);

  @Override
  public Reply run(Invocation invocation) {
    return Reply.listing("devices", COLUMNS, invocation.service(MemoryManager.class).devices());
  }

  /** One failing driver must not hide the other devices; `doctor` says what is wrong with it. */
  static long ifKnown(LongSupplier figure) {
    try {
      return figure.getAsLong();
    } catch (BerthException _) {
      return Columns.NO_SIZE;
    }
  }
}
