package dev.berth.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The files that the tests deploy. */
public final class Artifacts {
  private Artifacts() {}

  /** Returns the jar of a provided dependency. */
  public static Path jar(String artifactId) {
    return Path.of("target", "bundles", artifactId + ".jar").toAbsolutePath();
  }

  /** Compiles the example plugin's stand-in library. Outside CI, gcc may be missing. */
  public static Optional<Path> rpcmemStandIn() throws IOException, InterruptedException {
    Path library = Path.of("target", "libcdsprpc.so").toAbsolutePath();
    String source = "../examples/rpcmem-plugin/src/test/c/cdsprpc.c";
    try {
      Process gcc =
          new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", library.toString(), source).start();
      assertThat(gcc.waitFor()).isZero();
      return Optional.of(library);
    } catch (IOException noGcc) {
      if ("true".equals(System.getenv("CI"))) {
        throw noGcc;
      }
      return Optional.empty();
    }
  }
}
