package dev.berth.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * Starts two of Spark's executor JVMs on the loopback address. Spark's own {@code local-cluster}
 * needs an installed Spark, and opens web pages for its master and workers that cannot be turned
 * off.
 */
public final class TwoExecutors implements ExternalClusterManager {
  static final String MASTER = "two-executors";
  static final String LOOPBACK = "127.0.0.1";

  /** The setting that names the folder for the executors' logs. */
  static final String LOGS = "spark.test.logs";

  @Override
  public boolean canCreate(String master) {
    return master.equals(MASTER);
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext spark, String master) {
    return new TaskSchedulerImpl(spark);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(
      SparkContext spark, String master, TaskScheduler scheduler) {
    return new Backend(spark, (TaskSchedulerImpl) scheduler);
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }

  private static final class Backend extends CoarseGrainedSchedulerBackend {
    private final SparkContext spark;
    private final List<Process> executors = new ArrayList<>();

    Backend(SparkContext spark, TaskSchedulerImpl scheduler) {
      super(scheduler, spark.env().rpcEnv());
      this.spark = spark;
    }

    @Override
    public void start() {
      super.start();
      executors.add(launch("1"));
      executors.add(launch("2"));
    }

    @Override
    public boolean sufficientResourcesRegistered() {
      return totalRegisteredExecutors().get() == 2;
    }

    @Override
    public void stop() {
      super.stop();
      for (Process executor : executors) {
        executor
            .onExit()
            .completeOnTimeout(executor, 20, TimeUnit.SECONDS)
            .join()
            .destroyForcibly();
      }
    }

    private Process launch(String id) {
      String driver = LOOPBACK + ":" + spark.env().rpcEnv().address().port();
      ProcessBuilder builder =
          new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-Xmx512m",
              "-XX:+UseSerialGC",
              "-XX:TieredStopAtLevel=1",
              "--enable-native-access=ALL-UNNAMED",
              "--sun-misc-unsafe-memory-access=allow",
              "--add-opens=java.base/java.nio=ALL-UNNAMED",
              "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
              "org.apache.spark.executor.CoarseGrainedExecutorBackend",
              "--driver-url",
              "spark://CoarseGrainedScheduler@" + driver,
              "--executor-id",
              id,
              "--bind-address",
              LOOPBACK,
              "--hostname",
              LOOPBACK,
              "--cores",
              "1",
              "--app-id",
              applicationId());
      builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
      builder.environment().put("SPARK_LOCAL_IP", LOOPBACK);
      Path log = Path.of(spark.conf().get(LOGS), "executor-" + id + ".log");
      try {
        return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
