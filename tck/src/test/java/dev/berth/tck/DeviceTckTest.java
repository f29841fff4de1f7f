package dev.berth.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import java.util.Arrays;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The inherited checks pass on a sound device, and each one fails on a flawed device. */
class DeviceTckTest extends DeviceTck {
  @Override
  protected Device createDevice() {
    return new FlawedDevice();
  }

  @ParameterizedTest
  @EnumSource
  void aFlawIsCaughtByItsRule(Flaw flaw) {
    DeviceCheck check =
        CHECKS.stream().filter(each -> each.rule().equals(flaw.rule)).findAny().orElseThrow();
    assertThatThrownBy(() -> check.run(new FlawedDevice(flaw), ""))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(flaw.rule);
  }

  @Test
  void everyRuleHasAFlawThatBreaksIt() {
    assertThat(Arrays.stream(Flaw.values()).map(flaw -> flaw.rule))
        .containsAll(CHECKS.stream().map(DeviceCheck::rule).toList());
  }

  @Test
  void aDeviceThatReadsItsJarLateFailsOnlyAfterARefresh() {
    LateReader suite = new LateReader();
    assertThat(suite.keepsTheRules()).isNotEmpty();
    assertThatThrownBy(suite::keepsThemAfterItsBundleIsRefreshed).hasMessage("no resource");
  }

  @Test
  void aDeviceThatLooksUpAClassLateFailsOnlyAfterARefresh() {
    LateLookup suite = new LateLookup();
    assertThat(suite.keepsTheRules()).isNotEmpty();
    assertThatThrownBy(suite::keepsThemAfterItsBundleIsRefreshed)
        .hasStackTraceContaining("first needed after the bundle's refresh");
  }

  static final class LateReader extends DeviceTck {
    @Override
    protected Device createDevice() {
      return new FlawedDevice() {
        @Override
        public DeviceAllocator open(DeviceContext context) {
          Objects.requireNonNull(getClass().getResource("Flaw.class"), "no resource");
          return super.open(context);
        }
      };
    }
  }

  static final class LateLookup extends DeviceTck {
    @Override
    protected Device createDevice() {
      return new FlawedDevice() {
        @Override
        public DeviceAllocator open(DeviceContext context) {
          try {
            Class.forName("javax.naming.Name");
          } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
          }
          return super.open(context);
        }
      };
    }
  }
}
