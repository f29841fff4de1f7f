package dev.berth.console.operate;

import dev.berth.MoveReport;
import dev.berth.Pool;
import dev.berth.PoolStats;
import dev.berth.Sizes;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "defrag",
    description = "Pack a pool's unpinned buffers, and give the gaps back.",
    footer = "defrag tensors")
final class DefragCommand implements MemCommand {
  @Parameters(
      paramLabel = "POOL",
      arity = "0..1",
      defaultValue = Operands.DEFAULT_POOL,
      description = "Default: default.")
  private Pool pool;

  @Override
  public Reply run(Invocation invocation) {
    PoolStats before = pool.stats();
    // Each buffer goes to the host and back.
    MoveReport report =
        Moves.watch(invocation.progress("defrag"), pool, 2 * before.liveBytes(), pool::defragment);
    long reserved = pool.stats().reservedBytes();
    return Reply.of(
        Moves.fields(pool, report)
            .and("previousReservedBytes", before.reservedBytes())
            .and("reservedBytes", reserved),
        "%s Reserved %s before, %s now."
            .formatted(
                Moves.describe("Moved", report, ""),
                Sizes.format(before.reservedBytes()),
                Sizes.format(reserved)));
  }
}
