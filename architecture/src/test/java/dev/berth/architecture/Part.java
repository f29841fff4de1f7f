package dev.berth.architecture;

import java.nio.file.Path;
import java.util.Arrays;

/** Berth's modules: their own packages, what else each may use beside the JDK, and its exports. */
enum Part {
  API(
      "api-bundle",
      "dev.berth dev.berth.admin dev.berth.plan dev.berth.spi",
      "",
      "dev.berth dev.berth.admin dev.berth.plan dev.berth.spi"),
  CORE("core-bundle", "dev.berth.core..", "", ""),
  POOLS("pools-bundle", "dev.berth.pools..", "", ""),
  PLANNER("planner-bundle", "dev.berth.planner.. dev.berth.planned..", "", "dev.berth.planned"),
  CPU("cpu-bundle", "dev.berth.cpu..", "", ""),
  CUDA("cuda-bundle", "dev.berth.cuda..", "dev.berth.jcuda jcuda..", ""),
  OPENCL("opencl-bundle", "dev.berth.opencl..", "dev.berth.lwjgl org.lwjgl..", ""),
  TRACE(
      "trace-bundle",
      "dev.berth.trace..",
      "de.siegmar.fastcsv.. tools.jackson.core..",
      "dev.berth.trace.."),
  CONSOLE(
      "console-bundle",
      "dev.berth.console..",
      "dev.berth.trace.. picocli tools.jackson.core.. org.apache.felix.service.command",
      ""),
  JCUDA("wrappers/jcuda", "dev.berth.jcuda", "jcuda..", ""),
  LWJGL("wrappers/lwjgl", "dev.berth.lwjgl", "org.lwjgl..", ""),
  LAUNCHER("launcher", "dev.berth.launcher..", "org.apache.felix.. org.jline.. picocli", ""),
  TCK("tck", "dev.berth.tck..", "dev.berth.core.. org.junit.. org.assertj.. org.opentest4j..", ""),
  ARROW("bridges/arrow", "dev.berth.arrow..", "org.apache.arrow..", ""),
  SPARK(
      "bridges/spark",
      "dev.berth.spark..",
      "org.apache.spark.. com.codahale.metrics org.slf4j scala..",
      "");

  private final String folder;
  private final String own;
  private final String uses;
  private final String exports;

  Part(String folder, String own, String uses, String exports) {
    this.folder = folder;
    this.own = own;
    this.uses = uses;
    this.exports = exports;
  }

  Path target() {
    return Path.of("..", folder, "target");
  }

  String folder() {
    return folder;
  }

  String[] ownPackages() {
    return words(own);
  }

  String[] usablePackages() {
    boolean independent = this == LAUNCHER || this == JCUDA || this == LWJGL;
    return words(String.join(" ", own, uses, independent ? "" : API.own));
  }

  String[] exports() {
    return words(exports);
  }

  private static String[] words(String text) {
    return Arrays.stream(text.split(" ")).filter(word -> !word.isEmpty()).toArray(String[]::new);
  }
}
