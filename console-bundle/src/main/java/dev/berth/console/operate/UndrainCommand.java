package dev.berth.console.operate;

import dev.berth.admin.Admin;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Fields;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "undrain",
    description = "Put a drained or lost device back in use.",
    footer = "undrain cuda:0")
final class UndrainCommand implements MemCommand {
  @Parameters(paramLabel = "DEVICE", description = "The device.")
  private String device = "";

  @Override
  public Reply run(Invocation invocation) {
    invocation.service(Admin.class).undrain(device);
    return Reply.of(Fields.of("device", device), device + " is in use again.");
  }
}
