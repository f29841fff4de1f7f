package dev.berth.console.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.PoolSpec;
import dev.berth.console.ConsoleFixture;
import dev.berth.cpu.CpuDevice;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.DeviceProvider;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DiagnoseCommandsTest extends ConsoleFixture {
  private record Faulty(String name, Function<DeviceContext, DeviceAllocator> opener)
      implements Device {
    @Override
    public DeviceAllocator open(DeviceContext context) {
      return opener.apply(context);
    }
  }

  @Test
  void aSoundDevicePassesEveryStepAndNoPoolRemains() {
    assertThat(run("check cpu:0 --size 3m").lines().skip(1))
        .hasSize(8)
        .allMatch(line -> line.contains("passed"));
    assertThat(manager.pools()).hasSize(1);
    assertThat(fail(2, "check tpu:0")).contains("tpu:0");
  }

  @Test
  void aDeviceThatIgnoresFillsFailsThatStep() {
    admin.register(
        new Faulty("lazy:0", context -> ignoringFills(new CpuDevice().open(context))), 0, "test");

    assertThat(fail(1, "check lazy:0 --size 64k")).isEqualTo("lazy:0 failed: fill");
    assertThat(out.toString(UTF_8))
        .containsPattern("fill +failed .* byte \\d+ of 65536 is wrong")
        .containsPattern("host access +skipped");
  }

  private static DeviceAllocator ignoringFills(DeviceAllocator real) {
    return (DeviceAllocator)
        Proxy.newProxyInstance(
            DeviceAllocator.class.getClassLoader(),
            new Class<?>[] {DeviceAllocator.class},
            (_, method, arguments) ->
                switch (method.getName()) {
                  case "fill" -> null;
                  case "capability" -> Optional.empty();
                  default -> method.invoke(real, arguments);
                });
  }

  @Test
  void aDriverThatFailsToOpenIsExplainedAndHidesNoOtherDevice() {
    admin.register(
        new Faulty(
            "broken:0",
            _ -> {
              throw new IllegalStateException("firmware too old");
            }),
        0,
        "test");

    assertThat(run("devices")).contains("broken:0", "cpu:0");
    assertThat(run("doctor")).containsPattern("broken:0 +problem .*firmware too old");
  }

  @Test
  void doctorSaysWhyABackendFoundNothingAndWhichPoolsThatStrands() {
    DeviceProvider nothing =
        new DeviceProvider() {
          @Override
          public String kind() {
            return "npu";
          }

          @Override
          public List<Device> devices() {
            return List.of();
          }

          @Override
          public String diagnosis() {
            return "install libnpu";
          }
        };
    admin.register(nothing, 0, "test");
    admin.define(PoolSpec.named("stranded").on("npu:0").strategy("magic"));

    assertThat(run("doctor"))
        .containsPattern("npu +absent +install libnpu")
        .contains("it has no device; it may use npu:0", "magic, is not installed")
        .doesNotContain("pool default");
  }
}
