package dev.berth.example.spark;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Request;
import dev.berth.spark.BerthPlugin;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Counts primes. Each task sieves a million numbers in a buffer from its own allocator. */
public final class CountPrimes {
  private static final long SPAN = 1_000_000;

  private CountPrimes() {}

  /** Runs on the cluster that {@code spark-submit} names, or else in this JVM. */
  public static void main(String[] args) {
    System.out.println(count(10) + " primes below " + 10 * SPAN);
  }

  static long count(int spans) {
    SparkConf conf =
        new SparkConf()
            .setAppName("count primes")
            .set("spark.plugins", BerthPlugin.class.getName())
            .set("spark.berth.maxReserved", "256m")
            .set("spark.berth.task.limit", "16m");
    if (!conf.contains("spark.master")) {
      conf.setMaster("local[2]")
          .set("spark.driver.host", "127.0.0.1")
          .set("spark.ui.enabled", "false");
    }
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      return spark
          .parallelize(LongStream.range(0, spans).boxed().toList(), spans)
          .map(span -> primesBetween(Math.max(2, span * SPAN), (span + 1) * SPAN))
          .reduce(Long::sum);
    }
  }

  private static long primesBetween(long from, long to) {
    try (Buffer sieve = BerthPlugin.taskAllocator().allocate(Request.of(to - from).zeroed());
        Pin pin = sieve.pin()) {
      MemorySegment composite = pin.segment();
      for (long factor = 2; factor * factor < to; factor++) {
        for (long n = factor * Math.max(factor, Math.ceilDiv(from, factor)); n < to; n += factor) {
          composite.set(JAVA_BOOLEAN, n - from, true);
        }
      }
      return LongStream.range(0, to - from).filter(i -> !composite.get(JAVA_BOOLEAN, i)).count();
    }
  }
}
