package dev.berth.console.operate;

import dev.berth.Allocator;
import dev.berth.MoveReport;
import dev.berth.Pool;
import dev.berth.PoolStats;
import dev.berth.admin.Admin;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.command.SizeConverter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "spill",
    description = "Move unpinned buffers off their device until they are next pinned.",
    footer = {"spill tensors", "spill tensors 2GiB"})
final class SpillCommand implements MemCommand {
  @Parameters(
      index = "0",
      paramLabel = "POOL",
      arity = "0..1",
      defaultValue = Operands.DEFAULT_POOL,
      description = "Default: default.")
  private Pool pool;

  @Parameters(
      index = "1",
      paramLabel = "SIZE",
      arity = "0..1",
      converter = SizeConverter.class,
      preprocessor = SizeConverter.class,
      description = "How much, those used longest ago first. Default: all.")
  private long bytes = Allocator.UNLIMITED;

  @Override
  public Reply run(Invocation invocation) {
    Admin admin = invocation.service(Admin.class);
    PoolStats before = pool.stats();
    long expected = Math.min(bytes, before.liveBytes() - before.spilledBytes());
    MoveReport report =
        Moves.watch(
            invocation.progress("spill"),
            pool,
            expected,
            () -> admin.spill(pool.spec().name(), bytes));
    return Reply.of(Moves.fields(pool, report), Moves.describe("Spilled", report, ""));
  }
}
