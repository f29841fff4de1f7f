package dev.berth.console.inspect;

import dev.berth.admin.Admin;
import dev.berth.admin.PluginInfo;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.command.Services;
import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Table;
import dev.berth.plan.Planner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "plugins",
    description = "List the devices, strategies, planners and listeners that bundles supply.",
    footer = {"plugins", "plugins --options"})
final class PluginsCommand implements MemCommand {
  private record Row(
      String kind,
      String name,
      boolean inUse,
      int ranking,
      String bundle,
      String description,
      Map<String, String> options) {}

  private static final Columns<Row> COLUMNS =
      new Columns<Row>()
          .text("kind", "KIND", Row::kind)
          .text("plugin", "NAME", Row::name)
          .text("inUse", "IN USE", Row::inUse)
          .count("ranking", "RANKING", Row::ranking)
          .text("bundle", "BUNDLE", Row::bundle)
          .text("description", "DESCRIPTION", Row::description)
          .text("optionHelp", "", Row::options);

  @Option(names = "--options", description = "Show each strategy's options instead.")
  private boolean options;

  @Override
  public Reply run(Invocation invocation) {
    List<Row> rows = new ArrayList<>();
    for (PluginInfo plugin : invocation.service(Admin.class).plugins()) {
      String kind = plugin.kind().name().toLowerCase(Locale.ROOT);
      rows.add(
          new Row(
              kind,
              plugin.name(),
              plugin.isInUse(),
              plugin.ranking(),
              plugin.origin(),
              plugin.description(),
              plugin.options()));
    }
    List<String> planners = new ArrayList<>();
    for (Planner planner : invocation.services().all(Planner.class)) {
      Services.Origin origin = invocation.services().origin(Planner.class, planner);
      boolean first = !planners.contains(planner.name());
      planners.add(planner.name());
      rows.add(
          new Row(
              "planner", planner.name(), first, origin.ranking(), origin.bundle(), "", Map.of()));
    }
    rows.sort(Comparator.comparing(Row::kind).thenComparing(Row::name));
    return Reply.of(
        Fields.of("plugins", COLUMNS.json(rows)),
        options ? optionTable(rows) : COLUMNS.table(rows));
  }

  private static String optionTable(List<Row> rows) {
    Table table = new Table(List.of("STRATEGY", "OPTION", "DESCRIPTION"));
    for (Row row : rows) {
      row.options().forEach((key, text) -> table.row(List.of(row.name(), key, text)));
    }
    return table.toString();
  }
}
