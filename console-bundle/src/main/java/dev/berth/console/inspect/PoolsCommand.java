package dev.berth.console.inspect;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.PoolStats;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "pools", description = "List the open pools.", footer = "pools")
final class PoolsCommand implements MemCommand {
  private record Row(PoolSpec spec, PoolStats stats) {}

  private static final Columns<Row> COLUMNS =
      new Columns<Row>()
          .text("pool", "POOL", row -> row.spec().name())
          .text("deviceNames", "DEVICES", row -> row.spec().devices())
          .text("strategy", "STRATEGY", row -> row.spec().strategy())
          .count("liveBuffers", "BUFFERS", row -> row.stats().liveBuffers())
          .bytes("liveBytes", "LIVE", row -> row.stats().liveBytes())
          .bytes("limitBytes", "LIMIT", row -> row.stats().limit())
          .bytes("reservedBytes", "RESERVED", row -> row.stats().reservedBytes())
          .bytes("maxReservedBytes", "MAX RESERVED", row -> row.stats().maxReserved())
          .bytes("spilledBytes", "SPILLED", row -> row.stats().spilledBytes())
          .text("options", "", row -> row.spec().options());

  @Override
  public Reply run(Invocation invocation) {
    List<Pool> pools = invocation.service(MemoryManager.class).pools();
    return Reply.listing(
        "pools", COLUMNS, pools.stream().map(p -> new Row(p.spec(), p.stats())).toList());
  }
}
