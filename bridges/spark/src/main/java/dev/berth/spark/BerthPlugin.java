package dev.berth.spark;

import dev.berth.Allocator;
import dev.berth.Pool;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Gives each Spark executor a pool, and each task an allocator in it. Name this class in {@code
 * spark.plugins}, and set it up with {@code spark.berth.*}.
 *
 * {@snippet :
 * rows.mapPartitions(partition -> {
 *   try (Buffer scratch = BerthPlugin.taskAllocator().allocate(64 << 20)) {
 *     return process(partition, scratch);
 *   }
 * });
 * }
 */
public final class BerthPlugin implements SparkPlugin {
  /** Spark calls this. */
  public BerthPlugin() {}

  /**
   * Returns the allocator of the task that runs on this thread. The task may hand it to threads of
   * its own, and need not close it. However the task ends, buffers that are still out are reported
   * as leaks and released; bytes under an open pin stay until it closes.
   *
   * @throws IllegalStateException outside a task, or if the plugin is not switched on
   */
  public static Allocator taskAllocator() {
    return ExecutorMemory.current().taskAllocator();
  }

  /**
   * Returns this executor's pool, for buffers that outlive a task. The plugin closes it.
   *
   * @throws IllegalStateException outside an executor, or if the plugin is not switched on
   */
  public static Pool pool() {
    return ExecutorMemory.current().pool();
  }

  /** Checks the settings on the driver, so that a mistake fails once and not in every executor. */
  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext spark, PluginContext context) {
        Settings _ = Settings.read(context.conf(), Map.of());
        return Map.of();
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorMemory.Lifecycle();
  }
}
