package dev.berth.spark;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import dev.berth.Allocator;
import dev.berth.AllocatorStats;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolStats;
import dev.berth.Sizes;
import dev.berth.admin.Admin;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToLongFunction;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One executor's manager and pool, and the allocators of its running tasks. */
final class ExecutorMemory {
  private static final Logger LOG = LoggerFactory.getLogger(BerthPlugin.class);

  /** Static because Spark gives a task no way to reach a plugin's instance. */
  private static final AtomicReference<@Nullable ExecutorMemory> CURRENT = new AtomicReference<>();

  private final MemoryManager manager;
  private final Pool pool;
  private final long taskLimit;
  private final Counter leakedBuffers;
  private final Counter leakedBytes;
  private final Map<Long, Allocator> tasks = new ConcurrentHashMap<>();

  private ExecutorMemory(MemoryManager manager, Settings settings, MetricRegistry metrics) {
    this.manager = manager;
    this.pool = manager.createPool(settings.pool());
    this.taskLimit = settings.taskLimit();
    this.leakedBuffers = metrics.counter("leakedBuffers");
    this.leakedBytes = metrics.counter("leakedBytes");
    Map.<String, ToLongFunction<PoolStats>>of(
            "liveBytes", PoolStats::liveBytes,
            "liveBuffers", PoolStats::liveBuffers,
            "peakLiveBytes", PoolStats::peakLiveBytes,
            "reservedBytes", PoolStats::reservedBytes,
            "peakReservedBytes", PoolStats::peakReservedBytes,
            "spilledBytes", PoolStats::spilledBytes,
            "movedBytes", PoolStats::movedBytes,
            "failedAllocations", PoolStats::failedAllocations)
        .forEach(
            (name, figure) ->
                metrics.register(name, (Gauge<Long>) () -> figure.applyAsLong(pool.stats())));
  }

  static ExecutorMemory current() {
    ExecutorMemory memory = CURRENT.get();
    if (memory == null) {
      throw new IllegalStateException(
          "Berth is not running in this JVM. Call it inside a task, with spark.plugins="
              + BerthPlugin.class.getName());
    }
    return memory;
  }

  Pool pool() {
    return pool;
  }

  Allocator taskAllocator() {
    TaskContext task = TaskContext.get();
    Allocator allocator = task == null ? null : tasks.get(task.taskAttemptId());
    if (allocator == null) {
      throw new IllegalStateException(
          "No Spark task runs on this thread. Get the allocator on the task's thread, and hand it"
              + " over");
    }
    return allocator;
  }

  private void begin(TaskContext task) {
    Allocator allocator = pool.child("task-" + task.taskAttemptId(), taskLimit);
    tasks.put(task.taskAttemptId(), allocator);
    // Listeners run last in, first out, so the task's own still get to release its buffers.
    task.addTaskCompletionListener((TaskCompletionListener) ended -> end(ended, allocator));
  }

  private void end(TaskContext task, Allocator allocator) {
    tasks.remove(task.taskAttemptId());
    allocator.close();
    AllocatorStats left = allocator.stats();
    if (left.liveBuffers() == 0) {
      return;
    }
    leakedBuffers.inc(left.liveBuffers());
    leakedBytes.inc(left.liveBytes());
    reclaim(allocator);
    LOG.warn(
        "Task {} (stage {}, partition {}) leaked {} in {} buffers. All is released but {} under"
            + " open pins",
        task.taskAttemptId(),
        task.stageId(),
        task.partitionId(),
        Sizes.format(left.liveBytes()),
        left.liveBuffers(),
        Sizes.format(allocator.stats().liveBytes()));
  }

  private void reclaim(Allocator allocator) {
    try {
      Admin.of(manager).reclaim(allocator.name());
    } catch (IllegalArgumentException unknown) {
      // A closed allocator is forgotten once empty, which another of the task's threads can cause.
      if (allocator.stats().liveBuffers() > 0) {
        throw unknown;
      }
    }
  }

  /** Spark's calls to an executor plugin. */
  static final class Lifecycle implements ExecutorPlugin {
    private volatile @Nullable ExecutorMemory memory;

    @Override
    public void init(PluginContext context, Map<String, String> fromDriver) {
      Settings settings = Settings.read(context.conf(), context.resources());
      MemoryManager manager = MemoryManager.open();
      try {
        memory = new ExecutorMemory(manager, settings, context.metricRegistry());
      } catch (RuntimeException e) {
        manager.close();
        throw e;
      }
      CURRENT.set(memory);
      LOG.info("Opened the pool {}", settings.pool());
    }

    @Override
    public void onTaskStart() {
      current().begin(TaskContext.get());
    }

    @Override
    public void shutdown() {
      ExecutorMemory stopping = memory;
      if (stopping != null) {
        CURRENT.compareAndSet(stopping, null);
        stopping.manager.close();
      }
    }
  }
}
