package dev.berth.core.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.BerthException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillFileTest {
  @TempDir Path directory;

  @Test
  void releasedRangesMergeAndAreUsedAgain() {
    SpillFile file = SpillFile.create(directory);
    List<Long> ranges = IntStream.range(0, 4).mapToObj(_ -> file.reserve(100)).toList();
    for (int index : new int[] {0, 2, 1}) {
      file.release(ranges.get(index), 100);
    }
    assertThat(List.of(file.reserve(250), file.reserve(60), file.reserve(50)))
        .containsExactly(0L, 400L, 250L);
    file.release(0, 460);
    assertThat(file.reserve(1)).as("a file that has ended").isNegative();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsNamed() throws IOException {
    try (RandomAccessFile full = new RandomAccessFile("/dev/full", "rw")) {
      SpillFile file = new SpillFile(directory, full, null);
      assertThatThrownBy(() -> file.write(0, new byte[1], 1))
          .isInstanceOf(BerthException.class)
          .hasMessageContainingAll("Cannot write the spill file in " + directory, "No space left");
    }
  }
}
