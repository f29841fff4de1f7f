package dev.berth.core.osgi;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.berth.PoolSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.felix.fileinstall.shaded.util.properties.TypedProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files go through File Install's own reader, as they do in a container. */
class PoolSettingsTest {
  private static final String PID = "dev.berth.pool~tensors";
  private static final String CLEAN =
      """
      devices = cuda:0, cpu:0
      # a comment
      strategy = best-fit

      limit = 1.5GiB
      maxReserved = 2GiB
      zero-on-reuse = true
      """;
  private static final PoolSpec MEANT =
      PoolSpec.named("tensors")
          .on("cuda:0", "cpu:0")
          .strategy("best-fit")
          .limit(3L << 29)
          .maxReserved(2L << 30)
          .option("zero-on-reuse", "true");

  static Stream<String> typings() {
    return Stream.of(
        CLEAN,
        "# pools\n" + CLEAN,
        "\n\n" + CLEAN,
        "[pool]\n; note\n" + CLEAN,
        CLEAN.strip(),
        CLEAN.indent(2),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace(" = ", "="),
        CLEAN.replace(" = ", ": "),
        CLEAN.replace(" = ", "\t=\t"),
        CLEAN.replace("1.5GiB", "1,610,612,736"),
        CLEAN.replace("1.5GiB", "1536 m   # half of it"),
        CLEAN.replace("1.5GiB", "\"1.5 gib\""),
        CLEAN.replace("maxReserved", "MAX_RESERVED").replace("devices", "Device"),
        CLEAN.replace("maxReserved", "Max Reserved").replace("zero-on-reuse", "zeroOnReuse"),
        CLEAN.replace("cuda:0, cpu:0", "cuda:0;cpu:0;"),
        CLEAN.replace("cuda:0, cpu:0", "CUDA:0 CPU:0").replace("best-fit", "Best-Fit"),
        CLEAN.replace("zero-on-reuse = true", "options = zero-on-reuse=true"));
  }

  @ParameterizedTest
  @MethodSource("typings")
  void aFileReadsTheSameHoweverItIsTypedAndSaved(String text) throws IOException {
    assertThat(read(text.getBytes(UTF_8))).isEqualTo(MEANT);
    assertThat(read(("\uFEFF" + text).getBytes(UTF_8))).isEqualTo(MEANT);
  }

  @Test
  void aFileInUtf16ThatWasNotDecodedIsRefused() {
    for (byte[] file : List.of(CLEAN.getBytes(UTF_16), CLEAN.getBytes(UTF_16LE))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> read(file))
          .withMessageContaining("UTF-16");
    }
  }

  @Test
  void aPathKeepsItsLettersAndSigns() throws IOException {
    assertThat(read("spill-directory = /données/a=b#1/my files".getBytes(UTF_8)).options())
        .containsExactly(Map.entry("spill-directory", "/données/a=b#1/my files"));
  }

  @Test
  void typedPropertiesAreReadAndTheContainersOwnAreNot() {
    Map<String, Object> properties =
        Map.ofEntries(
            Map.entry("name", "tensors"),
            Map.entry("devices", List.of("cuda:0", "cpu:0")),
            Map.entry("limit", 4096L),
            Map.entry("options", new String[] {"unit=1,048,576", "", "spill = on"}),
            Map.entry("TileSize", 4),
            Map.entry("service.pid", "dev.berth.pool.1234"),
            Map.entry("felix.fileinstall.filename", "x"),
            Map.entry("osgi.ds.satisfying.condition.target", "(a=b)"));
    assertThat(PoolSettings.parse("dev.berth.pool.1234", properties, Set.of("tileSize")))
        .isEqualTo(
            PoolSpec.named("tensors")
                .on("cuda:0", "cpu:0")
                .limit(4096)
                .option("unit", "1,048,576")
                .option("spill", "on")
                .option("tileSize", "4"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          limit = lots                        | limit:
          limit = 1.05E+06                    | limit:
          limit =                             | limit:
          Max-Reserved = -1                   | Max-Reserved:
          devices = gpu                       | devices:
          strategy =                          | strategy:
          options = spill                     | options:
          options = max_reserved=1, maxReserved=2 | maxReserved: set twice
          """)
  void aBadValueIsRefusedWithItsKey(String line, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(line.getBytes(UTF_8)))
        .withMessageStartingWith(message);
  }

  @Test
  void aConfigurationWithoutANameIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PoolSettings.parse("dev.berth.pool.1", Map.of(), Set.of()))
        .withMessageContaining("dev.berth.pool~NAME");
  }

  private static PoolSpec read(byte[] file) throws IOException {
    TypedProperties properties = new TypedProperties();
    properties.load(new ByteArrayInputStream(file));
    return PoolSettings.parse(PID, new HashMap<>(properties), Set.of());
  }
}
