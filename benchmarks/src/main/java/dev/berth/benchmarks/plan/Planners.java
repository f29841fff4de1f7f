package dev.berth.benchmarks.plan;

import dev.berth.plan.PlanOptions;
import dev.berth.plan.PlanResult;
import dev.berth.plan.Planner;
import dev.berth.plan.Planning;
import dev.berth.plan.Problem;
import dev.berth.planner.GreedyPlanner;
import dev.berth.planner.SearchPlanner;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.format.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs {@code search} beside {@code greedy}, on one thread, and prints Markdown tables. Planning
 * times vary with the seed far more than with the JIT, so this is a plain program and not JMH.
 *
 * <p>Its one argument, which is optional, is a folder with {@code plans/challenging}, {@code
 * plans/models} and {@code traces}. Without it only generated problems run.
 */
public final class Planners {
  private static final long CAPACITY = 1 << 20;
  private static final int SEEDS = 10;
  private static final Planner SEARCH = new SearchPlanner();
  private static final Planner GREEDY = new GreedyPlanner();
  private static final PlanOptions OPTIONS =
      PlanOptions.defaults().threads(1).timeLimit(Duration.ofSeconds(10));

  private Planners() {}

  /** Runs the benchmark. */
  public static void main(String[] args) throws IOException {
    if (args.length > 1 || (args.length == 1 && !Files.isDirectory(Path.of(args[0], "plans")))) {
      System.err.println("usage: Planners [FOLDER], where FOLDER holds plans/ and traces/");
      System.exit(2);
    }
    if (args.length == 1) {
      fitting(files(Path.of(args[0], "plans", "challenging")));
      smallest(files(Path.of(args[0], "plans", "models")));
      smallest(files(Path.of(args[0], "traces")));
    }
    smallestHeader();
    for (Generated generated : Generated.values()) {
      Duration limit = Duration.ofSeconds(generated == Generated.MILLION ? 10 : 2);
      String name = generated.name().toLowerCase(Locale.ROOT);
      smallestRow(name, generated.problem(), OPTIONS.timeLimit(limit));
    }
  }

  /** Prints the seconds to fit each file: seed 0 in each disguise, then over several seeds. */
  private static void fitting(List<Path> files) throws IOException {
    for (Path file : files) {
      secondsToFit(read(file), Disguise.NONE, SEEDS); // warms the JIT
    }
    header("file", "greedy", "as given", "shuffled", "scaled", "reversed", "mean", "worst");
    double[] totals = new double[Disguise.values().length + 2];
    for (Path file : files) {
      Problem problem = read(file);
      DoubleSummaryStatistics seeds =
          IntStream.range(0, SEEDS)
              .mapToDouble(seed -> secondsToFit(problem, Disguise.NONE, seed))
              .summaryStatistics();
      double[] seconds =
          DoubleStream.concat(
                  Stream.of(Disguise.values()).mapToDouble(d -> secondsToFit(problem, d, 0)),
                  DoubleStream.of(seeds.getAverage(), seeds.getMax()))
              .toArray();
      Arrays.setAll(totals, i -> totals[i] + seconds[i]);
      double greedy = Planning.run(GREEDY, problem, OPTIONS).layout().efficiency();
      row("%s | %.3f | %s", file.getFileName(), greedy, cells(seconds));
    }
    row("all | | %s", cells(totals));
  }

  /** Returns infinity if no layout fitted in time. */
  private static double secondsToFit(Problem problem, Disguise disguise, long seed) {
    PlanOptions options = OPTIONS.capacity(disguise.scale * CAPACITY).seed(seed);
    PlanResult result = Planning.run(SEARCH, disguise.apply(problem), options);
    return result.fits() ? seconds(result) : Double.POSITIVE_INFINITY;
  }

  private static void smallest(List<Path> files) throws IOException {
    smallestHeader();
    for (Path file : files) {
      smallestRow(String.valueOf(file.getFileName()), read(file), OPTIONS);
    }
  }

  private static void smallestHeader() {
    header("problem", "buffers", "greedy", "seconds", "search", "optimal", "first", "seconds");
  }

  private static void smallestRow(String name, Problem problem, PlanOptions options) {
    PlanResult greedy = Planning.run(GREEDY, problem, options);
    AtomicLong firstNanos = new AtomicLong();
    long started = System.nanoTime();
    PlanResult search =
        Planning.run(
            SEARCH,
            problem,
            options.onProgress(_ -> firstNanos.compareAndSet(0, System.nanoTime() - started)));
    row(
        "%s | %,d | %.4f | %.2f | %.4f | %s | %.2f | %.2f",
        name,
        problem.count(),
        greedy.layout().efficiency(),
        seconds(greedy),
        search.layout().efficiency(),
        search.isOptimal() ? "yes" : "no",
        firstNanos.get() / 1e9,
        seconds(search));
  }

  private static double seconds(PlanResult result) {
    return result.elapsed().toNanos() / 1e9;
  }

  private static String cells(double[] seconds) {
    return DoubleStream.of(seconds)
        .mapToObj(value -> String.format(Locale.ROOT, "%.3f", value))
        .collect(Collectors.joining(" | "));
  }

  private static void header(String... titles) {
    System.out.println();
    row("%s", String.join(" | ", titles));
    row("---%s", " | ---:".repeat(titles.length - 1));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private static void row(String format, Object... values) {
    System.out.println("| " + String.format(Locale.ROOT, format, values) + " |");
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> !file.toString().endsWith(".md")).sorted().toList();
    }
  }

  private static Problem read(Path file) throws IOException {
    try (InputFile input = InputFile.open(file)) {
      return Workload.read(input, OptionalInt.empty()).lifetimes().problem();
    }
  }
}
