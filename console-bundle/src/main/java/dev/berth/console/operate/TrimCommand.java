package dev.berth.console.operate;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "trim",
    description = "Give idle memory back to the device.",
    footer = {"trim", "trim tensors"})
final class TrimCommand implements MemCommand {
  private record Row(String pool, long freed, long reserved) {}

  private static final Columns<Row> COLUMNS =
      new Columns<Row>()
          .text("pool", "POOL", Row::pool)
          .bytes("trimmedBytes", "GIVEN BACK", Row::freed)
          .bytes("reservedBytes", "RESERVED", Row::reserved);

  @Parameters(paramLabel = "POOL", description = "Default: every pool.")
  private List<Pool> chosen = new ArrayList<>();

  @Override
  public Reply run(Invocation invocation) {
    List<Row> rows = new ArrayList<>();
    for (Pool pool : chosen.isEmpty() ? invocation.service(MemoryManager.class).pools() : chosen) {
      try {
        rows.add(new Row(pool.spec().name(), pool.trim(), pool.stats().reservedBytes()));
      } catch (WrongThreadException confined) {
        if (!chosen.isEmpty()) {
          throw confined;
        }
        invocation.warn(pool.spec().name() + " is confined to one thread, and was left alone");
      }
    }
    return Reply.listing("pools", COLUMNS, rows);
  }
}
