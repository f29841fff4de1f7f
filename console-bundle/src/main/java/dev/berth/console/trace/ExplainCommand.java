package dev.berth.console.trace;

import dev.berth.Sizes;
import dev.berth.admin.Admin;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Table;
import dev.berth.console.report.Reports;
import dev.berth.plan.PlanOptions;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.trace.event.Trace;
import dev.berth.trace.explain.Explanation;
import dev.berth.trace.explain.Failure;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.Counts;
import dev.berth.trace.file.OutputFile;
import dev.berth.trace.format.Lifetimes;
import dev.berth.trace.history.Holder;
import dev.berth.trace.replay.ReplaySpec;
import dev.berth.trace.replay.Run;
import dev.berth.trace.torch.TorchRun;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "explain",
    description = "Say what used the memory in a PyTorch snapshot, and why it ran out.",
    footer = {"explain run.pickle", "explain run.pickle --trace-device 1 --report why.html"})
final class ExplainCommand implements MemCommand {
  private static final int HOLDERS_SHOWN = 5;
  private static final int FAILURES_SHOWN = 10;
  private static final String STATIC_PLAN = "static plan";

  private static final Columns<Holder> HOLDERS =
      new Columns<Holder>()
          .bytes("liveBytes", "SIZE", Holder::bytes)
          .count("liveBuffers", "BUFFERS", Holder::buffers)
          .text("frame", "FRAME", Holder::name);

  @Mixin private final Source source = new Source();

  @Override
  public Reply run(Invocation invocation) throws IOException {
    try (OutputFile report = source.report()) {
      TorchRun run = source.read(invocation, TorchRun::read);
      Explanation explanation = Explanation.of(run);
      explanation.warnings().forEach(invocation::warn);
      SequencedMap<String, Long> needs = alternatives(invocation, run.trace());
      if (report != null) {
        report.writeText(out -> out.write(Reports.explain(source.name(), explanation, needs)));
      }
      return Reply.of(data(explanation, needs), text(explanation, needs));
    }
  }

  /** The explanation stands without these, so one that cannot be had is only a warning. */
  private SequencedMap<String, Long> alternatives(Invocation invocation, Trace trace) {
    SequencedMap<String, Long> needs = new LinkedHashMap<>();
    if (Plugins.strategies(invocation.service(Admin.class)).containsKey(Plugins.USUAL_STRATEGY)) {
      Run run =
          ReplayCommand.replay(invocation, trace, ReplaySpec.simulating(Plugins.USUAL_STRATEGY));
      needs.put(run.strategy(), run.peakReservedBytes());
    } else {
      invocation.warn("no figure for expandable: that strategy is not running");
    }
    Planner planner = Plugins.planners(invocation).get(Plugins.USUAL_PLANNER);
    try {
      if (planner == null) {
        invocation.warn("no figure for a static plan: the planner search is not running");
      } else {
        Problem problem = Lifetimes.of(trace, source.name()).problem();
        needs.put(
            STATIC_PLAN,
            PlanProgress.run(invocation, planner, problem, PlanOptions.defaults()).layout().size());
      }
    } catch (BadFileException tooLarge) {
      invocation.warn("no figure for a static plan: " + tooLarge.getMessage());
    }
    return needs;
  }

  private static Fields data(Explanation run, Map<String, Long> needs) {
    return Fields.of("traceDevice", run.device())
        .and("events", run.events())
        .and("peakLiveBytes", run.peakLiveBytes())
        .and("peakReservedBytes", run.peakReservedBytes())
        .and("finalLiveBytes", run.finalLiveBytes())
        .and("finalReservedBytes", run.finalReservedBytes())
        .and("finalSegments", run.segments())
        .and("holdersAtPeak", HOLDERS.json(run.history().holdersAtPeak()))
        .and("holdersAtEnd", HOLDERS.json(run.holdersAtEnd()))
        .and("ooms", run.failures().stream().map(ExplainCommand::data).toList())
        .and("expandableBytes", needs.get(Plugins.USUAL_STRATEGY))
        .and("staticPlanBytes", needs.get(STATIC_PLAN))
        .and("warnings", run.warnings());
  }

  private static Fields data(Failure failure) {
    return Fields.of("event", failure.event())
        .and("verdict", failure.verdict())
        .and("reason", failure.reason())
        .and("frame", failure.requester())
        .and("requestedBytes", failure.requestedBytes())
        .and("liveBytes", failure.liveBytes())
        .and("reservedBytes", failure.reservedBytes())
        .and("deviceFreeBytes", failure.deviceFreeBytes())
        .and("idleBytes", failure.idleBytes())
        .and("largestGapBytes", failure.largestGapBytes())
        .and("pendingBytes", failure.pendingBytes())
        .and("holders", HOLDERS.json(failure.holders()));
  }

  private String text(Explanation run, Map<String, Long> needs) {
    var text = new StringJoiner("\n\n");
    text.add(
        """
        %s: device %s, %s
        At the peak: %s live, %s reserved
        At the end:  %s live, %s reserved in %s\
        """
            .formatted(
                Table.printable(source.name()),
                run.device(),
                Counts.of(run.events(), "event"),
                Amounts.exact(run.peakLiveBytes()),
                Amounts.exact(run.peakReservedBytes()),
                Amounts.exact(run.finalLiveBytes()),
                Amounts.exact(run.finalReservedBytes()),
                Counts.of(run.segments(), "segment")));
    List<Failure> failures = run.failures();
    failures.stream().limit(FAILURES_SHOWN).map(ExplainCommand::text).forEach(text::add);
    if (failures.isEmpty()) {
      text.add("No allocation failed.");
    } else if (failures.size() > FAILURES_SHOWN) {
      text.add(
          "--json explains " + Counts.of(failures.size() - FAILURES_SHOWN, "later failure") + ".");
    }
    addHolders(text, "Largest holders at the peak:", run.history().holdersAtPeak());
    addHolders(text, "Largest holders at the end:", run.holdersAtEnd());
    Table table = new Table(List.of("PLACED BY", ">NEEDS"));
    table.row(List.of("PyTorch", Sizes.format(run.peakReservedBytes())));
    needs.forEach((name, bytes) -> table.row(List.of(name, Sizes.format(bytes))));
    return text.add("For the allocations that succeeded:\n" + table).toString();
  }

  private static String text(Failure failure) {
    return """
    Out of memory after event %s: %s
      %s asked for %s, with %s live and %s reserved.
      %s\
    """
        .formatted(
            Counts.of(failure.event()),
            failure.verdict(),
            failure.requester(),
            Sizes.format(failure.requestedBytes()),
            Sizes.format(failure.liveBytes()),
            Sizes.format(failure.reservedBytes()),
            failure.reason().replace(". ", ".\n  "));
  }

  private static void addHolders(StringJoiner text, String title, List<Holder> holders) {
    if (!holders.isEmpty()) {
      text.add(title + "\n" + HOLDERS.table(holders.stream().limit(HOLDERS_SHOWN).toList()));
    }
  }
}
