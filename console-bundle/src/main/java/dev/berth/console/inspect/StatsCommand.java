package dev.berth.console.inspect;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolStats;
import dev.berth.Sizes;
import dev.berth.admin.Admin;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "stats",
    description = "Show the figures of pools, for people or for Prometheus.",
    footer = {"stats tensors", "stats --prometheus"})
final class StatsCommand implements MemCommand {
  @Parameters(paramLabel = "POOL", description = "Default: every pool.")
  private List<Pool> chosen = new ArrayList<>();

  @Option(
      names = "--prometheus",
      description = "Use Prometheus's text format, and add devices and accounts.")
  private boolean prometheus;

  @Override
  public Reply run(Invocation invocation) {
    MemoryManager manager = invocation.service(MemoryManager.class);
    Map<String, PoolStats> pools = new LinkedHashMap<>();
    for (Pool pool : chosen.isEmpty() ? manager.pools() : chosen) {
      pools.put(pool.spec().name(), pool.stats());
    }
    Columns<Map.Entry<String, PoolStats>> columns = new Columns<>();
    columns.text("pool", "", Map.Entry::getKey);
    for (PoolFigure figure : PoolFigure.ALL) {
      columns.bytes(figure.key(), "", pool -> figure.value().applyAsLong(pool.getValue()));
    }
    String text =
        prometheus
            ? Prometheus.text(
                manager.devices(), pools, invocation.service(Admin.class).allocators())
            : table(pools);
    return Reply.of(Fields.of("pools", columns.json(pools.entrySet())), text);
  }

  /** Has a column for each pool, as there are more figures than fit across a terminal. */
  private static String table(Map<String, PoolStats> pools) {
    List<String> headings = new ArrayList<>(List.of("POOL"));
    pools.keySet().forEach(name -> headings.add(">" + Table.printable(name)));
    Table table = new Table(headings);
    for (PoolFigure figure : PoolFigure.ALL) {
      List<String> row = new ArrayList<>(List.of(figure.label()));
      for (PoolStats stats : pools.values()) {
        long value = figure.value().applyAsLong(stats);
        row.add(figure.isSize() ? Sizes.format(value) : String.format(Locale.ROOT, "%,d", value));
      }
      table.row(row);
    }
    return table.toString();
  }
}
