package dev.berth.console.operate;

import dev.berth.MoveReport;
import dev.berth.Pool;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "move",
    description = {
      "Move a pool's buffers to another of its devices.",
      "Pinned buffers follow as they are unpinned."
    },
    footer = "move tensors cuda:1")
final class MoveCommand implements MemCommand {
  @Parameters(index = "0", paramLabel = "POOL", description = "The pool.")
  private Pool pool;

  @Parameters(index = "1", paramLabel = "DEVICE", description = "One of those that the pool lists.")
  private String device = "";

  @Override
  public Reply run(Invocation invocation) {
    MoveReport report =
        Moves.watch(
            invocation.progress("move"), pool, pool.stats().liveBytes(), () -> pool.moveTo(device));
    return Reply.of(
        Moves.fields(pool, report).and("device", device),
        Moves.describe("Moved", report, " to " + device));
  }
}
