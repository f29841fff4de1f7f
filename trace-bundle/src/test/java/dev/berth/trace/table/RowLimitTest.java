package dev.berth.trace.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.trace.Inputs;
import dev.berth.trace.file.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  private static byte[] table(int rows, Charset charset) {
    return ("title\n\na,b\n" + "1,2\r\n".repeat(rows) + "\u00A0,\n").getBytes(charset);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aTableAtTheLimitIsRead(Charset charset) throws IOException {
    readAll(InputFile.open(Files.write(folder.resolve("t"), Inputs.gzip(table(LIMIT, charset)))));
    assertThat(rowsRead).isEqualTo(LIMIT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aFilePastTheLimitIsRefusedWithoutReadingThatFar(Charset charset) throws IOException {
    Path file = Files.write(folder.resolve("t"), Inputs.gzip(table(LIMIT + 1, charset)));
    assertThatThrownBy(() -> readAll(InputFile.open(file)))
        .hasMessageEndingWith("past the limit of 500,100 pairs");
    assertThat(rowsRead).isLessThan(LIMIT);
  }

  @Test
  void aPipePastTheLimitIsRefusedOnReachingIt() {
    assertThatThrownBy(() -> readAll(Inputs.file(table(LIMIT + 1, UTF_8))))
        .hasMessageEndingWith("past the limit of 500,100 pairs");
  }
}
