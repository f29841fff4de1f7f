package dev.berth.console.trace;

import static java.util.Objects.requireNonNull;

import dev.berth.Allocator;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.command.SizeConverter;
import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Table;
import dev.berth.console.report.Reports;
import dev.berth.plan.PlanOptions;
import dev.berth.plan.PlanResult;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.trace.file.Counts;
import dev.berth.trace.file.OutputFile;
import dev.berth.trace.format.Lifetimes;
import dev.berth.trace.format.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "plan",
    description = "Lay out the buffers of lifetimes, an allocation log or a PyTorch snapshot.",
    footer = {
      "plan examples/traces/unet-lifetimes.csv --planner all",
      "plan model.csv --capacity 1MiB --time-limit 10s --output layout.csv"
    })
final class PlanCommand implements MemCommand {
  @Mixin private final Source source = new Source();

  @Option(
      names = "--planner",
      paramLabel = "PLANNER",
      split = ",",
      description = "The planners to compare, or all. Default: search.")
  private List<String> planners = new ArrayList<>();

  @Option(
      names = "--capacity",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      preprocessor = SizeConverter.class,
      description = "Stop at the first layout that fits, rather than look for the smallest.")
  private long capacity = Allocator.UNLIMITED;

  @Option(
      names = "--time-limit",
      paramLabel = "TIME",
      description = "How long each planner may take. Default: 2s.")
  private Duration timeLimit = PlanOptions.defaults().timeLimit();

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = PlanOptions.defaults().threads();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed of random choices. Default: 0.")
  private long seed;

  @Option(
      names = "--output",
      paramLabel = "FILE.csv",
      description = "Write the best layout: the input's rows, each with its offset.")
  private @Nullable Path output;

  @Override
  public Reply run(Invocation invocation) throws IOException {
    Map<String, Planner> known = Plugins.planners(invocation);
    List<String> chosen = Choices.of("planner", planners, known.keySet(), Plugins.USUAL_PLANNER);
    PlanOptions options = options();
    try (OutputFile layout = source.output(output);
        OutputFile report = source.report()) {
      Workload workload = source.read(invocation, Workload::readToPlan);
      Lifetimes lifetimes = workload.lifetimes();
      workload.warnings().forEach(invocation::warn);
      List<PlanResult> results =
          planWithEach(
              invocation,
              chosen.stream().map(name -> requireNonNull(known.get(name))).toList(),
              lifetimes.problem(),
              options);
      PlanResult best = Collections.min(results, Comparator.comparingLong(r -> r.layout().size()));
      if (layout != null && best.fits()) {
        layout.writeText(out -> lifetimes.write(best.layout(), out));
      }
      if (report != null) {
        String page = Reports.plan(source.name(), results, options.capacity(), workload.warnings());
        report.writeText(out -> out.write(page));
      }
      Reply reply = reply(lifetimes.problem(), results);
      return best.fits() ? reply : reply.failing(misfit(best, results));
    }
  }

  private static List<PlanResult> planWithEach(
      Invocation invocation, List<Planner> planners, Problem problem, PlanOptions options) {
    List<PlanResult> results = new ArrayList<>();
    Thread self = Thread.currentThread();
    boolean awaited;
    invocation.finishers().add(self);
    try {
      for (Planner planner : planners) {
        results.add(PlanProgress.run(invocation, planner, problem, options));
        if (self.isInterrupted()) {
          break;
        }
      }
    } finally {
      awaited = !invocation.finishers().remove(self);
    }
    if (Thread.interrupted()) {
      if (!awaited) {
        throw new CancellationException("interrupted");
      }
      invocation.warn("interrupted; this is the best layout so far");
    }
    return results;
  }

  private PlanOptions options() {
    PlanOptions options = PlanOptions.defaults().timeLimit(timeLimit).threads(threads).seed(seed);
    return capacity == Allocator.UNLIMITED ? options : options.capacity(capacity);
  }

  private Reply reply(Problem problem, List<PlanResult> results) {
    // What one planner proves holds for the others' layouts too.
    long proved = provedBound(results);
    Columns<PlanResult> columns =
        new Columns<PlanResult>()
            .text("planner", "PLANNER", PlanResult::planner)
            .bytes("sizeBytes", "SIZE", result -> result.layout().size())
            .count("sizeBytes", "BYTES", result -> result.layout().size())
            .number("efficiency", "EFFICIENCY", "%.4f", result -> result.layout().efficiency())
            .text("optimal", "OPTIMAL", result -> result.layout().size() == proved)
            .text("fits", capacity == Allocator.UNLIMITED ? "" : "FITS", PlanResult::fits)
            .number("seconds", "SECONDS", "%.3f", result -> result.elapsed().toNanos() / 1e9);
    Fields data =
        Fields.of("buffers", problem.count())
            .and("lowerBoundBytes", problem.lowerBound())
            .and("runs", columns.json(results));
    String summary =
        "%s: %s, lower bound %s"
            .formatted(
                Table.printable(source.name()),
                Counts.of(problem.count(), "buffer"),
                Amounts.exact(problem.lowerBound()));
    return Reply.of(data, summary + "\n\n" + columns.table(results));
  }

  private String misfit(PlanResult best, List<PlanResult> results) {
    long proved = provedBound(results);
    return proved > capacity
        ? "proved impossible: every layout needs at least %s, and the capacity is %s"
            .formatted(Amounts.exact(proved), Amounts.exact(capacity))
        : ("not found in time: the best layout takes %s, and the capacity is %s; the planner"
                + " search with a longer --time-limit may find one that fits")
            .formatted(Amounts.exact(best.layout().size()), Amounts.exact(capacity));
  }

  private static long provedBound(List<PlanResult> results) {
    return results.stream().mapToLong(PlanResult::provedBound).max().orElse(0);
  }
}
