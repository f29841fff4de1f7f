package dev.berth.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs a start script as a user would, from a directory. */
record Berth(Path script, Path directory) {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
  static final Path BUILT = CHECKOUT.resolve("launcher/target/berth");

  record Result(int status, String out, String err) {
    /** Asserts a quiet success, and returns the output. */
    String ok() {
      assertThat(err).isEmpty();
      assertThat(status).isZero();
      return out;
    }

    /** Asserts a failure with that status and one line, and returns the line. */
    String failed(int expected) {
      assertThat(err.lines()).hasSize(1);
      assertThat(status).as(err).isEqualTo(expected);
      return err.strip();
    }
  }

  static Berth built(Path directory) {
    return new Berth(BUILT.resolve("bin/berth"), directory);
  }

  /** Copies the distribution, so that a test may change its files. */
  static Berth copy(Path home, Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(BUILT)) {
      for (Path file : files.filter(f -> !f.toString().endsWith(".aot")).toList()) {
        Files.copy(
            file,
            home.resolve(BUILT.relativize(file).toString()),
            StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    return new Berth(home.resolve("bin/berth"), directory);
  }

  ProcessBuilder process(String... arguments) {
    List<String> command = new ArrayList<>(List.of(script.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder process = new ProcessBuilder(command).directory(directory.toFile());
    process.environment().put("JAVA_HOME", System.getProperty("java.home"));
    // On a busy machine, an update can keep a plugin away for longer than the default.
    process.environment().put("BERTH_OPTS", "-Ddev.berth.grace.period=30s");
    return process;
  }

  Result run(String... arguments) {
    return finish(process(arguments), "");
  }

  static Result finish(ProcessBuilder builder, String input) {
    try {
      Path out = Files.createTempFile("berth-test", ".out");
      Path err = Files.createTempFile("berth-test", ".err");
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        try (var in = process.getOutputStream()) {
          in.write(input.getBytes(UTF_8));
        }
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", builder.command()).isTrue();
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Polls until another process has made the condition true. */
  static void await(Supplier<String> what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - start)
          .withFailMessage(what)
          .isLessThan(TimeUnit.MINUTES.toNanos(1));
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(25));
    }
  }

  /** Skips the test without a tool, except in CI, where the test then fails. */
  static void needs(String tool) {
    assumeTrue(
        "true".equals(System.getenv("CI"))
            || finish(new ProcessBuilder("sh", "-c", "command -v " + tool), "").status() == 0,
        tool + " is not installed");
  }
}
