package dev.berth.benchmarks.subject;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;

/** A JMH profiler that reports the most memory that a subject was seen to hold. */
public final class HeldMemory implements InternalProfiler {
  /** The name of the result. */
  public static final String RESULT = "held";

  /** JMH gives a benchmark no way to its profilers; a fork runs only one benchmark. */
  private static final AtomicLong MOST = new AtomicLong(-1);

  /** Notes what the subject holds now. Call it where the time is not measured. */
  public static void note(Subject subject) {
    subject.heldBytes().ifPresent(bytes -> MOST.accumulateAndGet(bytes, Math::max));
  }

  @Override
  public String getDescription() {
    return "Memory held from the system";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

  @Override
  @SuppressWarnings("rawtypes") // JMH's signature.
  public Collection<? extends Result> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    return MOST.get() < 0
        ? List.of()
        : List.of(new ScalarResult(RESULT, (double) MOST.get(), "B", AggregationPolicy.MAX));
  }
}
