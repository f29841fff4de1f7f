package dev.berth.spark;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Pin;
import java.io.IOException;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function0;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Function1;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

@Timeout(120)
class SparkJobIT {
  private static final int MIB = 1 << 20;
  private static final long CAP = 16 * MIB;

  @TempDir static Path folder;
  private static JavaSparkContext spark;

  /** Used in the executors' JVMs only. */
  private static final List<Pin> UNCLOSED = new CopyOnWriteArrayList<>();

  private long leakedBefore;

  @BeforeAll
  @Timeout(180)
  static void start() {
    SparkConf conf =
        new SparkConf(false)
            .setMaster(TwoExecutors.MASTER)
            .setAppName("berth")
            .set(TwoExecutors.LOGS, folder.toString())
            .set("spark.driver.host", TwoExecutors.LOOPBACK)
            .set("spark.driver.bindAddress", TwoExecutors.LOOPBACK)
            .set("spark.ui.enabled", "false")
            .set("spark.local.dir", folder.toString())
            .set("spark.task.maxFailures", "1")
            .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "150s")
            .set("spark.plugins", BerthPlugin.class.getName())
            .set("spark.berth.maxReserved", Long.toString(CAP))
            .set("spark.berth.spill", "true")
            .set("spark.berth.task.limit", "100m");
    spark = new JavaSparkContext(conf);
  }

  @AfterAll
  static void stop() {
    spark.close();
  }

  @BeforeEach
  void countEarlierLeaks() {
    leakedBefore = total("leakedBytes");
  }

  @AfterEach
  void nothingIsLeftInEitherExecutor() {
    assertThat(onEachExecutor(() -> metric("liveBytes"))).containsExactly(0L, 0L);
  }

  @Test
  void aJobComputesItsResultFromBerthBuffersInTwoOtherJvms() {
    assertThat(onEachExecutor(() -> ProcessHandle.current().pid()))
        .doesNotHaveDuplicates()
        .doesNotContain(ProcessHandle.current().pid());

    long sum = partitions(8).map(part -> sumThroughBuffers(part, 2)).reduce(Long::sum);

    assertThat(sum).isEqualTo(LongStream.range(0, 8 * 2 * MIB / 8).sum());
    assertThat(total("peakLiveBytes")).isGreaterThanOrEqualTo(2 * MIB);
    assertThat(leaked()).isZero();
  }

  @Test
  void withSpillOnAJobLargerThanThePoolsCapFinishes() {
    long movedBefore = total("movedBytes");

    long sum = partitions(2).map(part -> sumThroughBuffers(part, 64)).reduce(Long::sum);

    assertThat(sum).isEqualTo(LongStream.range(0, 2 * 64 * MIB / 8).sum());
    assertThat(total("movedBytes") - movedBefore).isGreaterThanOrEqualTo(2 * (64 * MIB - CAP));
    assertThat(onEachExecutor(() -> metric("peakReservedBytes"))).allMatch(peak -> peak <= CAP);
  }

  @Test
  void eachTaskHasAnAllocatorOfItsOwnWithItsOwnLimit() {
    assertThat(partitions(4).map(_ -> BerthPlugin.taskAllocator().name()).collect())
        .doesNotHaveDuplicates()
        .allMatch(name -> name.startsWith("spark/task-"));
    assertThatThrownBy(() -> partitions(1).map(part -> sumThroughBuffers(part, 101)).count())
        .hasMessageContainingAll("OutOfDeviceMemoryException", "100 MiB");
  }

  @Test
  void aFailedTaskIsReportedAndLeavesNothingBehind() throws IOException {
    assertThatThrownBy(
            () ->
                partitions(1)
                    .foreach(
                        _ -> {
                          Allocator allocator = BerthPlugin.taskAllocator();
                          allocator.allocate(2 * MIB).retain().slice(0, 8);
                          allocator.child("nested", Allocator.UNLIMITED).allocate(MIB);
                          throw new IOException("a bad row");
                        }))
        .hasMessageContaining("a bad row");

    assertThat(leaked()).isEqualTo(3 * MIB);
    assertThat(
            Files.readString(folder.resolve("executor-1.log"))
                + Files.readString(folder.resolve("executor-2.log")))
        .contains("leaked 3 MiB in 2 buffers");
  }

  @Test
  void aKilledTaskLeavesNothingBehind() throws InterruptedException {
    String started = folder.resolve("started").toString();
    spark.setJobGroup("doomed", "waits to be killed", true);
    JavaFutureAction<Void> job =
        partitions(1)
            .foreachAsync(
                _ -> {
                  try (Pin _ = BerthPlugin.taskAllocator().allocate(5 * MIB).pin()) {
                    Files.createFile(Path.of(started));
                    new CountDownLatch(1).await();
                  }
                });
    spark.clearJobGroup();
    while (!Files.exists(Path.of(started)) && !job.isDone()) {
      Thread.sleep(10);
    }

    spark.cancelJobGroup("doomed");

    assertThatThrownBy(job::get).cause().hasMessageContaining("cancelled");
    assertThat(leaked()).isEqualTo(5 * MIB);
  }

  @Test
  void bytesUnderAnOpenPinOutliveTheTaskUntilItCloses() {
    partitions(1).foreach(_ -> UNCLOSED.add(BerthPlugin.taskAllocator().allocate(MIB).pin()));

    assertThat(total("liveBytes")).isEqualTo(MIB).isEqualTo(leaked());
    onEachExecutor(
        () -> {
          UNCLOSED.forEach(Pin::close);
          return 0L;
        });
  }

  @Test
  void aBufferReleasedByTheTasksOwnListenerIsNoLeak() {
    partitions(1)
        .foreach(
            _ -> {
              Buffer buffer = BerthPlugin.taskAllocator().allocate(MIB);
              TaskContext.get()
                  .addTaskCompletionListener((TaskCompletionListener) _ -> buffer.close());
            });

    assertThat(leaked()).isZero();
  }

  /** Writes a partition's share of the natural numbers into 1 MiB buffers, then adds them up. */
  private static long sumThroughBuffers(int partition, int count) {
    long next = (long) partition * count * MIB / 8;
    List<Buffer> buffers = new ArrayList<>();
    for (int i = 0; i < count; i++, next += MIB / 8) {
      buffers.add(BerthPlugin.taskAllocator().allocate(MIB));
      buffers
          .getLast()
          .write(0, MemorySegment.ofArray(LongStream.range(next, next + MIB / 8).toArray()));
    }
    long sum = 0;
    for (Buffer buffer : buffers) {
      try (buffer;
          Pin pin = buffer.pin()) {
        sum += LongStream.of(pin.segment().toArray(JAVA_LONG)).sum();
      }
    }
    return sum;
  }

  private static JavaRDD<Integer> partitions(int count) {
    return spark.parallelize(LongStream.range(0, count).mapToObj(Math::toIntExact).toList(), count);
  }

  private long leaked() {
    return total("leakedBytes") - leakedBefore;
  }

  private static long total(String name) {
    return onEachExecutor(() -> metric(name)).stream().mapToLong(Long::longValue).sum();
  }

  /** Reads a figure from the executor's metrics system, as a sink would. */
  private static long metric(String name) {
    MetricRegistry metrics =
        SparkEnv.get()
            .metricsSystem()
            .getSourcesByName("plugin." + BerthPlugin.class.getName())
            .head()
            .metricRegistry();
    return metrics.getMetrics().get(name) instanceof Gauge<?> gauge
        ? (Long) gauge.getValue()
        : metrics.getCounters().get(name).getCount();
  }

  /** Each executor has one core, and a barrier stage starts only once both are idle. */
  private static List<Long> onEachExecutor(Function0<Long> probe) {
    ClassTag<Integer> integers = ClassTag.apply(Integer.class);
    return partitions(2)
        .rdd()
        .barrier()
        .mapPartitions(
            (Function1<Iterator<Integer>, Iterator<Integer>> & Serializable) rows -> rows,
            false,
            integers)
        .toJavaRDD()
        .map(_ -> probe.call())
        .collect();
  }
}
