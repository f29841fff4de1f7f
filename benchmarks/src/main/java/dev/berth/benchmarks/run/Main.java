package dev.berth.benchmarks.run;

import dev.berth.benchmarks.allocate.Script;
import dev.berth.benchmarks.allocate.TraceBenchmark;
import dev.berth.benchmarks.subject.HeldMemory;
import dev.berth.benchmarks.subject.NettyThreads;
import dev.berth.trace.file.BadFileException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the benchmarks, and prints each peer's figures beside Berth's. */
public final class Main {
  private static final String USAGE =
      """
      Usage: benchmarks/run [--short] [--data DIR] [REGEX...] [JMH OPTION...]
             benchmarks/run --main CLASS [ARGUMENT...]

        --short     brief iterations, and no percentiles
        --data DIR  the traces to replay: the .csv files of DIR/traces, or else of DIR;
                    without it, no trace is replayed
        REGEX       only the benchmarks that match, such as Churn.*threads1; without one,
                    all that need no GPU
        -f N        N rounds, in each of which every benchmark gets a new JVM; the table has them
                    all, and JMH's own result files only the last
        -l          list the benchmarks
        -p K=V,V    choose parameters, such as -p subject=berth,jemalloc
        -h          this, and JMH's other options
      """;

  /** Peers that fault their pages in anew on each pass need about a second for each GiB. */
  private static final long MOST_BYTES_TO_TOUCH = 16L << 30;

  private Main() {}

  /** Exits with status 2 for bad arguments. */
  public static void main(String[] args) throws IOException, RunnerException {
    try {
      run(new ArrayList<>(List.of(args)));
    } catch (NoBenchmarksException _) {
      refuse("no benchmark matches; -l lists them, and those of traces need --data");
    } catch (CommandLineOptionException | BadFileException e) {
      refuse(String.valueOf(e.getMessage()));
    }
  }

  private static void run(List<String> args)
      throws CommandLineOptionException, IOException, RunnerException {
    boolean brief = args.remove("--short");
    Path data = takeData(args);
    boolean help = args.remove("--help");
    var given = new CommandLineOptions(args.toArray(String[]::new));
    if (help || given.shouldHelp()) {
      System.out.println(USAGE);
      given.showHelp();
    } else if (given.shouldList()) {
      new Runner(given).list();
    } else {
      var results = Rounds.run(options(given, brief, data), given.getForkCount().orElse(1));
      System.out.print("\n" + Report.of(Row.of(results)));
    }
  }

  private static @Nullable Path takeData(List<String> args) throws CommandLineOptionException {
    int at = args.indexOf("--data");
    if (at < 0) {
      return null;
    }
    args.remove(at);
    if (at == args.size() || !Files.isDirectory(Path.of(args.get(at)))) {
      throw new CommandLineOptionException("--data needs a folder that exists");
    }
    return Path.of(args.remove(at)).toAbsolutePath();
  }

  private static Options options(Options given, boolean brief, @Nullable Path data)
      throws IOException {
    TimeValue iteration = TimeValue.milliseconds(brief ? 200 : 1000);
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .parent(given)
            .forks(Math.min(1, given.getForkCount().orElse(1)))
            .warmupIterations(given.getWarmupIterations().orElse(brief ? 4 : 3))
            .warmupTime(given.getWarmupTime().orElse(iteration))
            .measurementIterations(given.getMeasurementIterations().orElse(5))
            .measurementTime(given.getMeasurementTime().orElse(iteration))
            .addProfiler(GCProfiler.class)
            .addProfiler(HeldMemory.class);
    if (brief && given.getBenchModes().isEmpty()) {
      options.mode(Mode.AverageTime);
    }
    if (given.getIncludes().isEmpty()) {
      options.exclude("CudaChurn"); // It needs a GPU.
    }
    List<String> flags = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    flags.add("-Djmh.executor=CUSTOM");
    flags.add("-Djmh.executor.class=" + NettyThreads.class.getName());
    if (data == null) {
      options.exclude(TraceBenchmark.class.getSimpleName());
    } else {
      Path folder = Files.isDirectory(data.resolve("traces")) ? data.resolve("traces") : data;
      flags.add("-Dberth.data=" + data);
      flags.add("-D" + TraceBenchmark.FOLDER + "=" + folder);
      chooseTraces(options, given, folder);
    }
    flags.addAll(given.getJvmArgs().orElse(List.of()));
    return options.jvmArgs(flags.toArray(String[]::new)).build();
  }

  private static void chooseTraces(ChainedOptionsBuilder options, Options given, Path folder)
      throws IOException {
    List<String> traces;
    try (Stream<Path> files = Files.list(folder)) {
      traces =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".csv"))
              .sorted()
              .toList();
    }
    traces = List.copyOf(given.getParameter("trace").orElse(traces));
    List<String> shortTraces =
        traces.stream()
            .filter(name -> new Script(folder.resolve(name)).allocatedBytes() < MOST_BYTES_TO_TOUCH)
            .toList();
    choose(options, "untouched", "trace", traces);
    choose(
        options,
        "touched",
        "shortTrace",
        List.copyOf(given.getParameter("shortTrace").orElse(shortTraces)));
  }

  private static void choose(
      ChainedOptionsBuilder options, String method, String parameter, List<String> traces) {
    if (traces.isEmpty()) {
      options.exclude(TraceBenchmark.class.getSimpleName() + "\\." + method);
    } else {
      options.param(parameter, traces.toArray(String[]::new));
    }
  }

  private static void refuse(String message) {
    System.err.println("benchmarks: " + message);
    System.exit(2);
  }
}
