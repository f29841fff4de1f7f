package dev.berth.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceProvider;
import dev.berth.spi.VirtualMemory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(StandIn.class)
class CudaProviderTest {
  private final DeviceProvider provider = new CudaProvider();

  @Test
  void offersEachGpuAndPageLockedMemoryWithoutStartingAContext() {
    assertThat(provider.devices())
        .map(Device::name)
        .containsExactly("cuda:0", "cuda:1", "cuda-host:0");
    assertThat(provider.diagnosis()).contains("cuda:1 is Stand-in GPU 1.");
    assertThat(StandIn.get("cuDevicePrimaryCtxRetain")).isZero();
  }

  @Test
  void offersNothingWithoutADriverAndSaysWhatToInstall() {
    DeviceProvider without = new CudaProvider("libNoSuchCuda.so.1");

    assertThat(without.devices()).isEmpty();
    assertThat(without.diagnosis())
        .contains("libNoSuchCuda.so.1, is not installed", "nvidia-driver");
  }

  @ParameterizedTest
  @CsvSource({
    "100, CUDA_VISIBLE_DEVICES",
    "34, stub",
    "803, reboot",
    "999, CUDA_ERROR_UNKNOWN (999)"
  })
  void explainsADriverThatDoesNotStart(int result, String advice) {
    StandIn.fail("cuInit", 1, result);

    assertThat(provider.devices()).isEmpty();
    assertThat(provider.diagnosis()).contains(advice);
  }

  @Test
  void refusesADriverThatLacksFunctions() {
    StandIn.set("version", 10_010);

    assertThat(provider.devices()).isEmpty();
    assertThat(provider.diagnosis()).contains("CUDA 10.1", "11.2 or later");
  }

  @Test
  void offersNoPageLockedMemoryWithoutAGpu() {
    StandIn.set("gpus", 0);

    assertThat(provider.devices()).isEmpty();
  }

  @Test
  void offersVirtualMemoryOnlyWhereTheGpuHasIt() {
    StandIn.set("virtual memory", 0);

    try (DeviceAllocator memory = new Gpus().open("cuda:0")) {
      assertThat(memory.capability(VirtualMemory.class)).isEmpty();
    }
  }
}
