package dev.berth.spark;

import dev.berth.Allocator;
import dev.berth.PoolSpec;
import dev.berth.Sizes;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.resource.ResourceInformation;
import scala.Tuple2;

/** What {@code spark.berth.*} says. */
record Settings(PoolSpec pool, long taskLimit) {
  private static final String PREFIX = "spark.berth.";
  private static final String OPTION = "option.";

  /**
   * Reads the settings of an executor that was given these resources.
   *
   * @throws IllegalArgumentException naming a key that is unknown or has a bad value
   */
  static Settings read(SparkConf conf, Map<String, ResourceInformation> resources) {
    PoolSpec pool = PoolSpec.named("spark");
    if (!conf.contains(PREFIX + "device")) {
      pool = assignedGpu(resources).map(pool::on).orElse(pool);
    }
    Settings settings = new Settings(pool, Allocator.UNLIMITED);
    for (Tuple2<String, String> entry : conf.getAllWithPrefix(PREFIX)) {
      try {
        settings = settings.with(entry._1(), entry._2().strip());
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(PREFIX + entry._1() + ": " + e.getMessage(), e);
      }
    }
    return settings;
  }

  private Settings with(String key, String value) {
    if (key.equals("task.limit")) {
      return new Settings(pool, Sizes.parse(value));
    }
    PoolSpec changed =
        switch (key) {
          case "device" -> pool.on(value.split("\\s*,\\s*", -1));
          case "strategy" -> pool.strategy(value);
          case "limit" -> pool.limit(Sizes.parse(value));
          case "maxReserved" -> pool.maxReserved(Sizes.parse(value));
          case "spill" -> pool.option("spill", flag(value));
          default -> {
            if (!key.startsWith(OPTION)) {
              throw new IllegalArgumentException(
                  "no such setting. There are device, strategy, limit, maxReserved, spill,"
                      + " task.limit and option.KEY");
            }
            yield pool.option(key.substring(OPTION.length()), value);
          }
        };
    return new Settings(changed, taskLimit);
  }

  private static String flag(String value) {
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException("'" + value + "' must be true or false");
    }
    return Boolean.toString(Boolean.parseBoolean(value));
  }

  private static Optional<String> assignedGpu(Map<String, ResourceInformation> resources) {
    ResourceInformation gpus = resources.get("gpu");
    if (gpus == null || gpus.addresses().length == 0) {
      return Optional.empty();
    }
    String address = gpus.addresses()[0].strip();
    if (!address.matches("\\d+")) {
      throw new IllegalArgumentException(
          "Spark assigned the GPU '"
              + address
              + "', which is not an index. Name it in "
              + PREFIX
              + "device, such as cuda:0");
    }
    return Optional.of("cuda:" + address);
  }
}
