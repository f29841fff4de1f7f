package dev.berth.benchmarks.run;

import dev.berth.benchmarks.subject.HeldMemory;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/**
 * One subject's figures for one piece of work. A figure that was not measured is NaN.
 *
 * @param work the benchmark and its parameters; rows with the same work are compared
 * @param family the same without the method, for comparing numbers of threads
 * @param time the mean time of an operation on one thread
 * @param tail the 99.9th percentile of that time
 * @param garbage the bytes allocated on the Java heap for each operation
 */
record Row(
    String work,
    String family,
    String subject,
    int threads,
    String unit,
    double time,
    double error,
    double tail,
    double heldBytes,
    double garbage) {

  private static final String SUBJECT = "subject";

  /** Returns a row for each result, with a sampled run folded into the row of its timed twin. */
  static List<Row> of(Collection<RunResult> results) {
    return results.stream()
        .filter(result -> !isSampled(result) || isSampled(twin(result, results)))
        .map(result -> of(result, twin(result, results)))
        .toList();
  }

  private static Row of(RunResult result, RunResult twin) {
    BenchmarkParams params = result.getParams();
    String[] path = params.getBenchmark().split("\\.", -1);
    String type = path[path.length - 2].replace("Benchmark", "");
    String method = path[path.length - 1];
    StringJoiner values = new StringJoiner(" ", " ", "").setEmptyValue("");
    params.getParamsKeys().stream()
        .filter(key -> !key.equals(SUBJECT))
        .forEach(key -> values.add(key + "=" + params.getParam(key)));
    boolean named = params.getParamsKeys().contains(SUBJECT);
    Result<?> primary = result.getPrimaryResult();
    return new Row(
        (named ? type + "." + method : type) + values,
        type + values,
        named ? params.getParam(SUBJECT) : method,
        params.getThreads(),
        primary.getScoreUnit().replace("/op", ""),
        primary.getScore(),
        primary.getScoreError(),
        isSampled(twin) ? twin.getPrimaryResult().getStatistics().getPercentile(99.9) : Double.NaN,
        secondary(result, HeldMemory.RESULT),
        secondary(result, "gc.alloc.rate.norm"));
  }

  /** Returns the same benchmark in another mode, or else the result itself. */
  private static RunResult twin(RunResult result, Collection<RunResult> results) {
    return results.stream()
        .filter(other -> isSampled(other) != isSampled(result) && key(other).equals(key(result)))
        .findFirst()
        .orElse(result);
  }

  private static List<String> key(RunResult result) {
    BenchmarkParams params = result.getParams();
    return List.of(
        params.getBenchmark(),
        params.getParamsKeys().stream().map(params::getParam).toList().toString());
  }

  private static boolean isSampled(RunResult result) {
    return result.getParams().getMode() == Mode.SampleTime;
  }

  private static double secondary(RunResult result, String name) {
    Result<?> found = result.getSecondaryResults().get(name);
    return found == null ? Double.NaN : found.getScore();
  }
}
