package dev.berth.console.trace;

import static java.util.Objects.requireNonNull;

import dev.berth.Allocator;
import dev.berth.admin.Admin;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.command.SizeConverter;
import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import dev.berth.console.output.ProgressBar;
import dev.berth.console.output.Table;
import dev.berth.console.report.Reports;
import dev.berth.trace.event.Trace;
import dev.berth.trace.file.Counts;
import dev.berth.trace.file.OutputFile;
import dev.berth.trace.format.Workload;
import dev.berth.trace.replay.Replay;
import dev.berth.trace.replay.ReplaySpec;
import dev.berth.trace.replay.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description =
        "Run an allocation log, lifetimes or a PyTorch snapshot through a pool of its own.",
    footer = {
      "replay examples/traces/train-step.csv --device cpu:0 --verify",
      "replay run.pickle --strategy all --capacity 16GiB --report run.html"
    })
final class ReplayCommand implements MemCommand {
  @Mixin private final Source source = new Source();

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description = "Where to allocate. Default: sim, which has addresses but no memory.")
  private String device = ReplaySpec.SIM;

  @Option(
      names = "--strategy",
      paramLabel = "STRATEGY",
      split = ",",
      description = "The strategies to compare, or all. Default: expandable.")
  private List<String> strategies = new ArrayList<>();

  @Option(
      names = "--option",
      paramLabel = "KEY=VALUE",
      description = "An option of the pool, or of the strategies that have it.")
  private Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = "--capacity",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      preprocessor = SizeConverter.class,
      description = "The most that the pool may take from the device.")
  private long capacity = Allocator.UNLIMITED;

  @Option(
      names = "--movable",
      description = "Let the pool move buffers; by default they are pinned.")
  private boolean movable;

  @Option(
      names = "--verify",
      description = "Fill each buffer with a pattern, and check it on release.")
  private boolean verify;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Run the trace N times in the same pool.")
  private int repeat = 1;

  @Override
  public Reply run(Invocation invocation) throws IOException {
    Admin admin = invocation.service(Admin.class);
    try (OutputFile report = source.report()) {
      List<ReplaySpec> specs = specs(Plugins.strategies(admin), report != null);
      Workload workload = source.read(invocation, Workload::read);
      Trace trace = workload.trace();
      specs.forEach(spec -> source.requireHeap(Replay.heapBytes(trace, spec)));
      workload.warnings().forEach(invocation::warn);
      List<Run> runs = specs.stream().map(spec -> replay(invocation, trace, spec)).toList();
      if (report != null) {
        long peak = trace.peak().liveBytes();
        report.writeText(
            out -> out.write(Reports.replay(source.name(), peak, runs, workload.warnings())));
      }
      return reply(trace, runs);
    }
  }

  /** Replays a trace, showing progress. */
  static Run replay(Invocation invocation, Trace trace, ReplaySpec spec) {
    long total = trace.events() * spec.rounds();
    try (ProgressBar bar = invocation.progress(spec.strategy())) {
      return Replay.run(
          invocation.service(Admin.class), trace, spec, done -> bar.update(done, total));
    }
  }

  /** An option that only some of the chosen strategies have goes to those alone. */
  private List<ReplaySpec> specs(Map<String, Set<String>> known, boolean history) {
    List<String> chosen =
        Choices.of("strategy", strategies, known.keySet(), Plugins.USUAL_STRATEGY);
    Set<String> claimed = new HashSet<>();
    chosen.forEach(strategy -> claimed.addAll(requireNonNull(known.get(strategy))));
    List<ReplaySpec> specs = new ArrayList<>();
    for (String strategy : chosen) {
      Set<String> own = requireNonNull(known.get(strategy));
      Map<String, String> settings = new HashMap<>(options);
      settings.keySet().removeIf(key -> claimed.contains(key) && !own.contains(key));
      specs.add(
          new ReplaySpec(device, strategy, settings, capacity, movable, verify, repeat, history));
    }
    return specs;
  }

  private Reply reply(Trace trace, List<Run> runs) {
    long peak = trace.peak().liveBytes();
    Columns<Run> columns =
        new Columns<Run>()
            .text("strategy", "STRATEGY", Run::strategy)
            .text("device", "DEVICE", Run::device)
            .bytes("peakReservedBytes", "RESERVED", Run::peakReservedBytes)
            .number("reservedOverLive", "RESERVED/LIVE", "%.3f", run -> ratio(run, peak))
            .count("deviceCalls", "DEVICE CALLS", Run::deviceCalls)
            .count(
                "deviceCallsLastRepeat",
                repeat > 1 ? "IN LAST REPEAT" : "",
                Run::deviceCallsLastRepeat)
            .count("failedAllocations", "FAILED", Run::failedAllocations)
            .count("movedBuffers", movable ? "MOVED" : "", Run::movedBuffers)
            .count("corruptBuffers", verify ? "CORRUPT" : "", Run::corruptBuffers)
            .number("seconds", "SECONDS", "%.3f", run -> run.elapsed().toNanos() / 1e9);
    Fields data =
        Fields.of("events", trace.events())
            .and("peakLiveBytes", peak)
            .and("runs", columns.json(runs));
    String summary =
        "%s: %s, peak live %s"
            .formatted(
                Table.printable(source.name()),
                Counts.of(trace.events(), "event"),
                Amounts.exact(peak));
    Reply reply = Reply.of(data, summary + "\n\n" + columns.table(runs));
    return runs.stream()
        .flatMap(run -> fault(run).stream())
        .findFirst()
        .map(reply::failing)
        .orElse(reply);
  }

  private static double ratio(Run run, long peakLiveBytes) {
    return peakLiveBytes == 0 ? 1 : (double) run.peakReservedBytes() / peakLiveBytes;
  }

  private static Optional<String> fault(Run run) {
    if (run.corruptBuffers() > 0) {
      return Optional.of(run.strategy() + ": " + Counts.of(run.corruptBuffers(), "corrupt buffer"));
    }
    String count = Counts.of(run.failedAllocations(), "allocation");
    return run.firstFailure()
        .map(first -> run.strategy() + ": " + count + " failed, first at " + first);
  }
}
