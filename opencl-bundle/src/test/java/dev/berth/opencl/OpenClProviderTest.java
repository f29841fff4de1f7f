package dev.berth.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceProvider;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class OpenClProviderTest {
  private static final Hardware OLD = new Hardware(1, 1, "Old", "A", false, false, false, 8, 8);
  private static final Hardware CARD = new Hardware(1, 2, "Card", "A", true, true, false, 8, 8);
  private static final Hardware CHIP = new Hardware(2, 3, "Chip", "B", true, true, true, 8, 8);
  private static final Hardware PLAIN = new Hardware(2, 4, "Plain", "B", true, false, true, 8, 8);

  private final DeviceProvider withoutLoader = new OpenClProvider("libNoSuchOpenCL.so.1", "auto");

  @Test
  void offersNothingWithoutALoaderAndSaysWhatToInstall() {
    assertThat(withoutLoader.devices()).isEmpty();
    assertThat(withoutLoader.diagnosis()).contains("ocl-icd-libopencl1", "pocl-opencl-icd");
  }

  @Test
  void tellsAMissingDriverFromAMissingLoader() {
    assertThat(OpenClProvider.choose(List.of(), Grain.AUTO).diagnosis())
        .contains("loader is installed", "pocl-opencl-icd");
  }

  @Test
  void numbersTheDevicesWithSvmAcrossPlatformsAndNamesTheOthers() {
    var findings = OpenClProvider.choose(List.of(OLD, CARD, CHIP), Grain.AUTO);

    assertThat(findings.devices()).map(Device::name).containsExactly("opencl:0", "opencl:1");
    assertThat(findings.diagnosis())
        .contains("Old (A) has no shared virtual memory", "opencl:1 is Chip (B)")
        .doesNotContain("Install");
  }

  @Test
  void choosesFineGrainOnlyInHostMemoryUnlessTold() {
    List<Hardware> all = List.of(CARD, CHIP, PLAIN);

    assertThat(all).filteredOn(Grain.parse("auto")::isFineOn).containsExactly(CHIP);
    assertThat(all).filteredOn(Grain.parse(" Fine ")::isFineOn).containsExactly(CARD, CHIP);
    assertThat(all).filteredOn(Grain.parse("coarse")::isFineOn).isEmpty();
    assertThatThrownBy(() -> Grain.parse("medium"))
        .hasMessage("dev.berth.opencl.grain is 'medium', but must be auto, coarse or fine");
  }

  @Test
  void findsEveryDeviceOfTheDriver() {
    assertThat(Pocl.devices("auto"))
        .hasSize(2)
        .allMatch(device -> device.description().endsWith("fine-grained SVM"));
  }

  @Test
  void testsWithoutADriverSkipWithTheReasonButFailInCi() {
    assertThatThrownBy(() -> Pocl.devicesOf(withoutLoader, false))
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("is not installed");
    assertThatThrownBy(() -> Pocl.devicesOf(withoutLoader, true))
        .isInstanceOf(AssertionError.class);
  }
}
