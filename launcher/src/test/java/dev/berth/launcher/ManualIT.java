package dev.berth.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Types the manual's examples into a shell, in a folder that looks like a checkout. */
class ManualIT {
  private static final Pattern ON_A_SAMPLE =
      Pattern.compile("(?m)^(\\./berth [^#\n]*examples/[^#\n]*?) *(?:#.*)?$");
  private static final Pattern TRANSCRIPT =
      Pattern.compile("(?ms)^\\$ (\\./berth [^\n]*)\n(.*?)^```");
  private static final Pattern GOGO = Pattern.compile("(?ms)^```gogo\n(.*?)^```");

  @TempDir Path folder;

  @BeforeEach
  void linkTheCheckout() throws IOException {
    Files.createSymbolicLink(folder.resolve("berth"), Berth.BUILT.resolve("bin/berth"));
    Files.createSymbolicLink(folder.resolve("examples"), Berth.CHECKOUT.resolve("examples"));
  }

  static Stream<String> linesOnSamples() throws IOException {
    return ON_A_SAMPLE.matcher(manual()).results().map(line -> line.group(1)).distinct();
  }

  static Stream<String> gogoBlocks() throws IOException {
    return GOGO.matcher(manual()).results().map(block -> block.group(1));
  }

  @ParameterizedTest
  @MethodSource("linesOnSamples")
  void aLineThatNeedsOnlyTheSamplesSucceeds(String line) {
    assertThat(type(line)).isNotBlank();
  }

  @ParameterizedTest
  @MethodSource("gogoBlocks")
  void aGogoBlockRunsAsAScript(String block) throws IOException {
    Files.writeString(folder.resolve("block.gogo"), block);
    assertThat(type("./berth block.gogo")).isNotBlank();
  }

  @Test
  void transcriptsShowWhatIsPrinted() throws IOException {
    Matcher transcripts = TRANSCRIPT.matcher(manual());
    assertThat(transcripts.results())
        .isNotEmpty()
        .allSatisfy(shown -> assertThat(type(shown.group(1))).isEqualTo(shown.group(2)));
  }

  private String type(String line) {
    return new Berth(Path.of("sh"), folder).run("-c", line).ok();
  }

  private static String manual() throws IOException {
    var text = new StringBuilder(Files.readString(Berth.CHECKOUT.resolve("README.md")));
    try (Stream<Path> files = Files.list(Berth.CHECKOUT.resolve("docs"))) {
      List<Path> pages = files.filter(file -> file.toString().endsWith(".md")).sorted().toList();
      for (Path page : pages) {
        text.append(Files.readString(page));
      }
    }
    return text.toString();
  }
}
