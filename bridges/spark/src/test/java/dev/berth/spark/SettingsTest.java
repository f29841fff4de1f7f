package dev.berth.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.berth.PoolSpec;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.internal.plugin.PluginContextImpl;
import org.apache.spark.resource.ResourceInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private final SparkConf conf = new SparkConf(false);

  @Test
  void thePoolIsOnTheAssignedGpuOrElseOnTheCpu() {
    assertThat(Settings.read(conf, gpus("3", "5")).pool().devices()).containsExactly("cuda:3");
    assertThat(Settings.read(conf, gpus()).pool().devices()).containsExactly("cpu:0");
    assertThat(Settings.read(conf, Map.of()).pool().devices()).containsExactly("cpu:0");
  }

  @Test
  void aGpuThatIsNotAnIndexMustBeNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Settings.read(conf, gpus("MIG-41b3")))
        .withMessageContainingAll("MIG-41b3", "spark.berth.device");

    conf.set("spark.berth.device", "cuda:0");
    assertThat(Settings.read(conf, gpus("MIG-41b3")).pool().devices()).containsExactly("cuda:0");
  }

  @Test
  void everySettingReachesThePool() {
    conf.set("spark.berth.device", "opencl:0, cpu:0")
        .set("spark.berth.strategy", "best-fit ")
        .set("spark.berth.limit", "2g")
        .set("spark.berth.maxReserved", "512m")
        .set("spark.berth.spill", "True")
        .set("spark.berth.option.debug", "true")
        .set("spark.berth.task.limit", "64MiB");

    PoolSpec expected =
        PoolSpec.named("spark")
            .on("opencl:0", "cpu:0")
            .strategy("best-fit")
            .limit(2L << 30)
            .maxReserved(512 << 20)
            .option("spill", "true")
            .option("debug", "true");
    assertThat(Settings.read(conf, Map.of())).isEqualTo(new Settings(expected, 64 << 20));
  }

  @ParameterizedTest
  @CsvSource({
    "maxreserved, 1g, maxReserved",
    "limit, lots, lots",
    "spill, yes, yes",
    "device, gpu, gpu"
  })
  void aMistakeIsRefusedByItsKey(String key, String value, String hint) {
    conf.set("spark.berth." + key, value);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Settings.read(conf, Map.of()))
        .withMessageStartingWith("spark.berth." + key + ": ")
        .withMessageContaining(hint);
  }

  @Test
  void theDriverRefusesAMistakeBeforeAnyExecutorStarts() {
    conf.set("spark.berth.limt", "1g");
    PluginContext context = new PluginContextImpl("berth", null, null, conf, "driver", Map.of());

    assertThatIllegalArgumentException()
        .isThrownBy(() -> new BerthPlugin().driverPlugin().init(null, context))
        .withMessageContaining("spark.berth.limt");
  }

  @Test
  void withoutThePluginTheErrorSaysHowToSwitchItOn() {
    assertThatIllegalStateException()
        .isThrownBy(BerthPlugin::taskAllocator)
        .withMessageContaining("spark.plugins=dev.berth.spark.BerthPlugin");
  }

  private static Map<String, ResourceInformation> gpus(String... addresses) {
    return Map.of("gpu", new ResourceInformation("gpu", addresses));
  }
}
