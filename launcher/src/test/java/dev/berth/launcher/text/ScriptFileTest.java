package dev.berth.launcher.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptFileTest {
  private static final String TEXT = "echo café\npools\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
  void anyEditorsFileReadsLikeACleanOne(Charset charset, boolean marked) throws IOException {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      Path file =
          Files.writeString(
              folder.resolve("a.gogo"),
              (marked ? "\uFEFF" : "") + TEXT.replace("\n", lineEnd),
              charset);

      assertThat(ScriptFile.read(file)).isEqualTo(TEXT);
    }
  }

  @Test
  void aMarkThatArrivesAByteAtATimeIsDropped() throws IOException {
    InputStream slow =
        new ByteArrayInputStream(("\uFEFF" + TEXT).getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(1, length));
          }
        };

    assertThat(new InputStreamReader(slow, Charset.forName(MarkedText.NAME)).readAllAsString())
        .isEqualTo(TEXT);
  }

  @Test
  void whatIsNotAScriptIsRefusedWithItsPlace() throws IOException {
    Path file = folder.resolve("a.gogo");

    Files.writeString(file, "pools\n" + "x".repeat(70_000));
    assertThatThrownBy(() -> ScriptFile.read(file))
        .hasMessage(file + ":2: a line may be 64 KiB at most");
    Files.writeString(file, "pools\n".repeat(200_000));
    assertThatThrownBy(() -> ScriptFile.read(file)).hasMessageContaining("1 MiB at most");
    Files.writeString(file, "PK\3\4\0");
    assertThatThrownBy(() -> ScriptFile.read(file)).hasMessageContaining(":1: not text");
    assertThatThrownBy(() -> ScriptFile.read(folder)).hasMessageContaining("not a readable file");
  }
}
