package dev.berth.example.rpcmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.spi.Device;
import dev.berth.tck.DeviceTck;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the TCK against a stand-in for the library. The plugin has not met the hardware. */
class RpcmemDeviceTest extends DeviceTck {
  private static final String STAND_IN =
      Path.of("target/libcdsprpc.so").toAbsolutePath().toString();

  @BeforeAll
  static void compileTheStandIn() throws InterruptedException {
    ProcessBuilder gcc =
        new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", STAND_IN, "src/test/c/cdsprpc.c");
    try {
      assertThat(gcc.start().waitFor()).isZero();
    } catch (IOException noGcc) {
      assumeTrue("true".equals(System.getenv("CI")), "gcc is not installed");
      throw new AssertionError(noGcc);
    }
  }

  @Override
  protected Device createDevice() {
    return new RpcmemProvider(STAND_IN).devices().getFirst();
  }

  @Test
  void withoutTheLibraryThereIsNoDeviceAndTheDiagnosisSaysWhy() {
    RpcmemProvider provider = new RpcmemProvider("libabsent.so");
    assertThat(provider.devices()).isEmpty();
    assertThat(provider.diagnosis()).contains("libabsent.so", "Install");
  }
}
