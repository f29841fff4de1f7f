package dev.berth.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernel examples, and with them the wrappers' jars, outside any container. */
class KernelExamplesIT {
  private static final String JARS =
      Stream.of(
              "api core cpu pools lwjgl opencl jcuda cuda example-opencl-kernel example-cuda-kernel"
                  .split(" "))
          .map(name -> Artifacts.jar("berth-" + name).toString())
          .collect(Collectors.joining(File.pathSeparator));
  private static final String NATIVE_MODULES =
      "dev.berth.core,dev.berth.cpu,dev.berth.opencl,dev.berth.lwjgl,dev.berth.cuda,dev.berth.jcuda";

  @TempDir Path temporary;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theOpenClKernelGivesTheRightAnswer(boolean asModules) throws Exception {
    assumeTrue(Drivers.expectsOpenCl(), "PoCL is not installed");
    Map<String, String> cache =
        Map.of("POCL_CACHE_DIR", Path.of("target", "pocl-cache").toAbsolutePath().toString());

    assertThat(run("opencl", asModules, cache))
        .isEqualTo("saxpy on opencl:0: 0 of 1048576 values wrong");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theCudaKernelGivesTheRightAnswerOnTheStandIn(boolean asModules) throws Exception {
    Optional<Path> driver = Drivers.cudaStandIn();
    assumeTrue(driver.isPresent(), "The stand-in driver needs gcc, and Linux on x86-64");
    Map<String, String> path = Map.of("LD_LIBRARY_PATH", driver.get().getParent().toString());

    assertThat(run("cuda", asModules, path))
        .isEqualTo("saxpy on cuda:0: 0 of 1048576 values wrong");
  }

  @Test
  void withoutDriversBothProvidersAreSilent() throws Exception {
    Map<String, String> hidden =
        Map.of("OCL_ICD_VENDORS", temporary.toString(), "CUDA_VISIBLE_DEVICES", "");

    assertThat(run("opencl", false, hidden))
        .isEqualTo("There is no opencl:0. ./berth doctor says why.");
  }

  /** Returns all that an example prints, on either stream. */
  private String run(String kind, boolean asModules, Map<String, String> environment)
      throws Exception {
    String module = "dev.berth.example." + kind;
    String main = module + ".Saxpy";
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djava.io.tmpdir=" + temporary,
            "--enable-native-access=" + (asModules ? NATIVE_MODULES : "ALL-UNNAMED"));
    java.command()
        .addAll(
            asModules
                ? List.of("-p", JARS, "-m", module + "/" + main)
                : List.of("-cp", JARS, main));
    java.environment().remove("JAVA_TOOL_OPTIONS");
    java.environment().putAll(environment);
    Process process = java.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    process.waitFor();
    return output;
  }
}
