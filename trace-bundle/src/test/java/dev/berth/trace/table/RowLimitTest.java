package dev.berth.trace.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.trace.Inputs;
import dev.berth.trace.file.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowLimitTest {
  private static final int LIMIT = 500_100;
  private static final Schema SCHEMA =
      new Schema("a test", List.of(Column.required("a"), Column.required("b")), LIMIT, "pairs");

  @TempDir Path folder;
  private long rowsRead;

  private void readAll(InputFile file) throws IOException {
    try (file) {
      for (var table = new TableReader(file, List.of(SCHEMA)); table.next(); ) {
        rowsRead++;
      }
    }
  }

  private static byte[] table(int rows) {
    return ("title\n\na,b\n" + "1,2\r\n".repeat(rows) + ",\n").getBytes(UTF_8);
  }

  @Test
  void aTableAtTheLimitIsRead() throws IOException {
    readAll(InputFile.open(Files.write(folder.resolve("t"), table(LIMIT))));
    assertThat(rowsRead).isEqualTo(LIMIT);
  }

  @Test
  void aFilePastTheLimitIsRefusedWithoutReadingThatFar() throws IOException {
    Path file = Files.write(folder.resolve("t"), Inputs.gzip(table(LIMIT + 1)));
    assertThatThrownBy(() -> readAll(InputFile.open(file)))
        .hasMessageEndingWith("past the limit of 500,100 pairs");
    assertThat(rowsRead).isLessThan(LIMIT);
  }

  @Test
  void aPipePastTheLimitIsRefusedOnReachingIt() {
    assertThatThrownBy(() -> readAll(Inputs.file(table(LIMIT + 1))))
        .hasMessageEndingWith("past the limit of 500,100 pairs");
  }
}
