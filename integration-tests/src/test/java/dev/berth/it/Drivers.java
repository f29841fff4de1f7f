package dev.berth.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The drivers that the tests of accelerators need. In CI none may be missing. */
public final class Drivers {
  private static final boolean REQUIRED = "true".equals(System.getenv("CI"));

  private Drivers() {}

  /** Returns whether the tests of OpenCL are to run. */
  public static boolean expectsOpenCl() {
    return REQUIRED || Files.exists(Path.of("/etc/OpenCL/vendors/pocl.icd"));
  }

  /** Builds the stand-in {@code libcuda.so.1}, which needs gcc and Linux on x86-64. */
  public static Optional<Path> cudaStandIn() throws IOException, InterruptedException {
    String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
    if (!REQUIRED && !system.equals("Linux amd64")) {
      return Optional.empty();
    }
    Path folder = Files.createTempDirectory(Path.of("target"), "cuda").toAbsolutePath();
    Process build =
        new ProcessBuilder("sh", "../cuda-bundle/src/test/c/build", folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(build.getInputStream().readAllBytes(), UTF_8);
    if (build.waitFor() == 127 && !REQUIRED) {
      return Optional.empty();
    }
    assertThat(build.waitFor()).as(output).isZero();
    return Optional.of(folder.resolve("libcuda.so.1"));
  }
}
