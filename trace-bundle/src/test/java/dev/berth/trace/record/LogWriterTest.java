package dev.berth.trace.record;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class LogWriterTest {
  @Test
  void rowsAreFormattedAsRmmFormatsThem() throws IOException {
    var out = new ByteArrayOutputStream();
    var log = new LogWriter(out);
    log.write(0, 42, LogWriter.ALLOCATE, 0xab0, 1L << 44, 0);
    log.write(Long.MAX_VALUE, (25 * 3600 + 60) * 1_000_000L, LogWriter.FREE, 1, 10, -1);
    log.flush();
    assertThat(out.toString(US_ASCII))
        .isEqualTo(
            """
            Thread,Time,Action,Pointer,Size,Stream
            0,00:00:00.000042,allocate,0xab0,17592186044416,0x0
            9223372036854775807,01:01:00.000000,free,0x1,10,0xffffffffffffffff
            """);
  }
}
