package dev.berth.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  private static final String NAME = "berth-" + System.getProperty("berth.version");

  @TempDir Path folder;

  @Test
  void theUnpackedArchiveReplaysATraceFromAFolderWithASpace() throws IOException {
    Path archive = Berth.BUILT.resolveSibling(NAME + ".tar.gz");
    assumeTrue(System.getProperty("quick") == null, "a quick build makes no archive");
    Path place = Files.createDirectory(folder.resolve("my tools"));
    Berth.finish(new ProcessBuilder("tar", "-xf", archive.toString(), "-C", place.toString()), "")
        .ok();
    Path link =
        Files.createSymbolicLink(folder.resolve("berth"), place.resolve(NAME + "/bin/berth"));
    Files.writeString(
        place.resolve("a trace.csv"),
        """
        Thread,Time,Action,Pointer,Size,Stream
        1,0,allocate,0x1000,3000000,0x0
        1,1,allocate,0x2000,500,0x0
        1,2,free,0x1000,3000000,0x0
        """);

    String json =
        new Berth(link, place)
            .run("replay", "a trace.csv", "--device", "cpu:0", "--verify", "--json")
            .ok();

    assertThat(json).contains("\"peakLiveBytes\":3000500", "\"corruptBuffers\":0");
    assertThat(place.resolve(NAME + "/bin/berth.cmd")).content().contains("\r\n");
  }

  @Test
  void theNoticesCoverEveryJarThatIsNotBerths() throws IOException {
    String notices = Files.readString(Berth.BUILT.resolve("THIRD-PARTY.md"));
    try (Stream<Path> files = Files.walk(Berth.BUILT)) {
      assertThat(
              files
                  .map(file -> file.getFileName().toString())
                  .filter(name -> name.endsWith(".jar") && !name.startsWith("berth-")))
          .isNotEmpty()
          .allSatisfy(
              jar ->
                  assertThat(notices)
                      .contains(
                          "`"
                              + jar.replaceFirst("^(org\\.osgi|org\\.apache\\.felix)\\..*", "$1.*")
                              + "`"));
    }
  }
}
