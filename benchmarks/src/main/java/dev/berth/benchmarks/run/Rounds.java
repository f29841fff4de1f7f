package dev.berth.benchmarks.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;

/**
 * Lets the benchmarks take turns. JMH would run all forks of one before the next, and a machine
 * whose speed drifts would then favour whichever subject met its good minute.
 */
final class Rounds {
  private Rounds() {}

  /** Runs everything at least once, and returns each benchmark's result over all rounds. */
  static List<RunResult> run(Options round, int count) throws RunnerException {
    Map<String, List<BenchmarkResult>> forks = new LinkedHashMap<>();
    for (int i = 0; i < Math.max(1, count); i++) {
      for (RunResult result : new Runner(round).run()) {
        forks
            .computeIfAbsent(result.getParams().id(), _ -> new ArrayList<>())
            .addAll(result.getBenchmarkResults());
      }
    }
    return forks.values().stream()
        .map(all -> new RunResult(all.getFirst().getParams(), all))
        .toList();
  }
}
