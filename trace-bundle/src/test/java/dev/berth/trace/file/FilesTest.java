package dev.berth.trace.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.trace.Inputs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FilesTest {
  @TempDir Path folder;

  @Test
  void aMissingFileAndAFolderAreRefusedByName() {
    Path missing = folder.resolve("no/such.csv");
    assertThatThrownBy(() -> InputFile.open(missing))
        .hasMessage(missing + ": no such file or folder");
    assertThatThrownBy(() -> OutputFile.create(missing))
        .hasMessage(missing + ": no such file or folder");
    assertThatThrownBy(() -> InputFile.open(folder)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> OutputFile.create(folder)).hasMessageContaining("is a folder");
  }

  @Test
  void aGzipBombIsStopped() throws IOException {
    byte[] member = Inputs.gzip(new byte[8 << 20]);
    var bomb = new ByteArrayOutputStream();
    for (int i = 0; i < 200; i++) {
      bomb.write(member);
    }
    try (InputFile file = Inputs.file(bomb.toByteArray())) {
      assertThatThrownBy(() -> file.content().transferTo(OutputStream.nullOutputStream()))
          .hasMessageContaining("past the limit for gzip");
    }
  }

  @Test
  void endlessEmptyGzipMembersDoNotOverflowTheStack() {
    byte[] members =
        new String(Inputs.gzip(new byte[0]), ISO_8859_1).repeat(100_000).getBytes(ISO_8859_1);
    assertThatThrownBy(() -> Inputs.read(members)).hasMessageContaining("empty members");
  }

  @Test
  void aReaderIsRefusedBeforeItFillsTheHeap() {
    assertThatThrownBy(() -> new HeapBudget("in").take(Runtime.getRuntime().maxMemory()))
        .hasMessageContaining("-Xmx");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void descriptorsAndDevicesAreWrittenToRatherThanReplaced() {
    assertThat(List.of("/dev/stdout", "/dev/fd/999", "/proc/self/fd/1", "/dev/null"))
        .allMatch(name -> OutputFile.isStream(Path.of(name)));
    assertThat(OutputFile.isStream(Path.of("/dev/shm/layout.csv"))).isFalse();
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");
    try (OutputFile out = OutputFile.create(file)) {
      OutputFile.Content<Writer> failing =
          text -> {
            text.write("x".repeat(200_000));
            throw new IOException("No space left on device");
          };
      assertThatThrownBy(() -> out.writeText(failing))
          .hasMessage(file + ": No space left on device");
    }
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void replacingAFileKeepsItsPermissionsAndTheLinksToIt() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    try (OutputFile out = OutputFile.create(link)) {
      out.writeText(text -> text.write("new"));
    }
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }
}
