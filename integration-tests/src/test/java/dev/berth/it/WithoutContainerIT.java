package dev.berth.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundles, and a third party's plugin, as plain jars and as modules. */
class WithoutContainerIT {
  private static final Path JDK = Path.of(System.getProperty("java.home"));
  private static final String MAIN = "dev.berth.example.hello.Hello";
  private static final String MODULE = "dev.berth.example.hello";
  private static final String NATIVE =
      "--enable-native-access=dev.berth.core,dev.berth.cpu,dev.berth.example.rpcmem";
  private static final String JARS =
      Stream.of("api", "core", "cpu", "pools", "example-rpcmem-plugin", "example-module-path")
          .map(name -> Artifacts.jar("berth-" + name).toString())
          .collect(Collectors.joining(File.pathSeparator));

  private static String library;

  @BeforeAll
  static void compileTheStandIn() throws Exception {
    Optional<Path> standIn = Artifacts.rpcmemStandIn();
    assumeTrue(standIn.isPresent(), "gcc is not installed");
    library = "-Drpcmem.library=" + standIn.get();
  }

  @Test
  void theJarsRunOnTheClassPath() throws Exception {
    assertGreets(JDK, "--enable-native-access=ALL-UNNAMED", "-cp", JARS, MAIN);
  }

  @Test
  void theJarsRunOnThePortableCpuPath() throws Exception {
    assertGreets(
        JDK, NATIVE, "-Ddev.berth.cpu.portable=true", "-p", JARS, "-m", MODULE + "/" + MAIN);
  }

  @Test
  void theJarsRunOnTheModulePath() throws Exception {
    assertGreets(JDK, NATIVE, "-p", JARS, "-m", MODULE + "/" + MAIN);
  }

  @Test
  void theJarsRunInAJlinkImage(@TempDir Path folder) throws Exception {
    Path image = folder.resolve("image");
    String modules =
        MODULE + ",dev.berth.core,dev.berth.cpu,dev.berth.pools,dev.berth.example.rpcmem";
    run(JDK, "jlink", List.of("-p", JARS, "--add-modules", modules, "--output", image.toString()));
    assertGreets(image, NATIVE, "-m", MODULE + "/" + MAIN);
  }

  private static void assertGreets(Path home, String... launch) throws Exception {
    for (String device : List.of("cpu:0", "npu:0")) {
      List<String> arguments = new ArrayList<>(List.of(launch));
      arguments.addFirst(library);
      arguments.add(device);
      assertThat(run(home, "java", arguments)).isEqualTo("Hello from " + device);
    }
  }

  private static String run(Path home, String tool, List<String> arguments) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(home.resolve("bin").resolve(tool).toString());
    builder.command().addAll(arguments);
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
