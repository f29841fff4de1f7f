package dev.berth.stress.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.infra.runners.TestList;

class RacesIT {
  @Test
  void everyRaceEndsOnlyInItsListedOutcomes() throws Exception {
    Path folder = Files.createDirectories(Path.of("target", "jcstress"));
    Path log = folder.resolve("output.txt");
    Process jcstress =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                RacesCommand.class.getName(),
                "--quick")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(jcstress.waitFor(10, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      jcstress.descendants().forEach(ProcessHandle::destroyForcibly);
      jcstress.destroyForcibly();
    }

    String output = Files.readString(log);
    int races = TestList.tests().size();
    assertThat(races).isPositive();
    assertThat(jcstress.exitValue()).as(output).isZero();
    // jcstress also exits with 0 when it skips tests, as it does on a single processor.
    assertThat(output).contains(races + " passed, 0 failed, 0 soft errs, 0 hard errs");
  }
}
