package dev.berth.trace.pickle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.trace.Inputs;
import dev.berth.trace.Snapshots;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.file.Limits;
import dev.berth.trace.pickle.Container.Opaque;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PickleReaderTest {
  // What Python 3.11 writes, in protocols 2 and 5, for the value that the first test spells out.
  private static final String PROTOCOL_2 =
      "gAJ9cQAoWAEAAABucQFdcQIoSwBL/03//0r/////igUAAACAAIoGAAAAAAD/igkAAAAAAAAAgACKCQAAAAAAAAAAQGVYAQAA"
          + "AHRxAyhLASlLAksDhnEEKEsBSwJLA0sEdHEFdHEGWAEAAABzcQddcQgoWAIAAADDqXEJWAMAAABkdXBxCmgKZVgBAAAAZnELRz/4AAAAAAAA"
          + "WAEAAABicQyIWAQAAABub25lcQ1OWAYAAABzaGFyZWRxDl1xDyhdcRBLAWFoEGV1Lg==";
  private static final String PROTOCOL_5 =
      "gAWVnAAAAAAAAAB9lCiMAW6UXZQoSwBL/03//0r/////igUAAACAAIoGAAAAAAD/igkAAAAAAAAAgACKCQAAAAAAAAAAQGWM"
          + "AXSUKEsBKUsCSwOGlChLAUsCSwNLBHSUdJSMAXOUXZQojALDqZSMA2R1cJRoCmWMAWaURz/4AAAAAAAAjAFilIiMBG5vbmWUTowGc2hhcmVk"
          + "lF2UKF2USwFhaBBldS4=";

  private static Object read(byte[] bytes) throws IOException {
    return PickleReader.read(Inputs.file(bytes));
  }

  private static Object lists(Object value) {
    return value instanceof Container list
        ? IntStream.range(0, list.size()).mapToObj(i -> lists(list.get(i))).toList()
        : value;
  }

  @ParameterizedTest
  @ValueSource(strings = {PROTOCOL_2, PROTOCOL_5})
  void readsWhatPythonWrites(String pickle) throws IOException {
    var dict = (Container) read(Base64.getDecoder().decode(pickle));
    assertThat(lists(dict.get("n")))
        .isEqualTo(
            List.of(0L, 255L, 65535L, -1L, 1L << 31, -(1L << 40), 1L << 63, Opaque.HUGE_NUMBER));
    assertThat(lists(dict.get("t"))).hasToString("[1, [], [2, 3], [1, 2, 3, 4]]");
    assertThat(lists(dict.get("s"))).isEqualTo(List.of("é", "dup", "dup"));
    assertThat(lists(dict.get("shared"))).hasToString("[[1], [1]]");
    assertThat(dict.get("f")).isEqualTo(1.5);
    assertThat(dict.get("b")).isEqualTo(true);
    assertThat(dict.get("none")).isNull();
  }

  @Test
  void readsWhatTheWriterWrites() throws IOException {
    List<Object> value =
        List.of("a", -5L, "a", 1L << 52, false, LongStream.range(0, 2500).boxed().toList());
    assertThat(lists(read(Snapshots.pickle(value)))).isEqualTo(value);
  }

  @Test
  void everyCutOffPickleIsRefused() {
    byte[] whole = Base64.getDecoder().decode(PROTOCOL_5);
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(cut)).hasMessageContaining("cut off");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          800263 6d 0a 43 0a 29 52 2e|names the class 'm.C'
          80048c01 6d 8c01 43 93 29 52 2e|names the class 'm.C'
          80028201 2e|instance of a class
          80045d94 6800 61 2e|refers to itself
          80027d7100 58010000006b 5d7101 6800 61 73 2e|refers to itself
          80048d ffffffffffffff7f|limit of 2 GiB
          80048d ffffffffffffffff|limit of 2 GiB
          80024e 72ffffff7f 2e|memo is out of order
          80026805 2e|never stored
          80024b01 4b02 61 2e|not a list
          80027d28 4b01 75 2e|a key has no value
          80025d65 2e|never began
          80022e|a value is missing
          80064e2e|protocol 6
          """)
  void whatIsNotPlainDataIsRefusedWithItsCause(String hex, String cause) {
    assertThatThrownBy(() -> read(HexFormat.of().parseHex(hex.replace(" ", ""))))
        .isInstanceOf(BadFileException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void nestingIsAllowedToAHundredLevelsHoweverItIsBuilt() throws IOException {
    assertThat(read(("]".repeat(100) + "a".repeat(99) + ".").getBytes(ISO_8859_1))).isNotNull();
    for (String deep :
        List.of("]".repeat(101) + "a".repeat(100), "(".repeat(101), ")" + "\205".repeat(100))) {
      assertThatThrownBy(() -> read((deep + ".").getBytes(ISO_8859_1)))
          .hasMessageContaining("nested deeper than the limit of 100");
    }
  }

  @Test
  void aFilePastTwoGibIsRefusedUnread(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("sparse.pickle");
    try (var sparse = new RandomAccessFile(path.toFile(), "rw")) {
      sparse.setLength(Limits.SNAPSHOT_BYTES + 1);
    }
    try (InputFile file = InputFile.open(path)) {
      assertThatThrownBy(() -> PickleReader.read(file)).hasMessageContaining("limit of 2 GiB");
    }
  }
}
