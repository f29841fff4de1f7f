package dev.berth.trace.format;

import static dev.berth.trace.Inputs.buffers;
import static dev.berth.trace.Inputs.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.trace.Inputs;
import dev.berth.trace.file.BadFileException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The table reader, as every format sees it. */
class SavedFormsTest {
  private static final String CLEAN = "id,lower,upper,size\né,0,3,1048576\nb,2,9,4096\n";
  private static final String ANSWER = "é[0,3)=1048576 b[2,9)=4096";

  static List<String> savedForms() {
    return List.of(
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip(),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " ,\u00a0"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n  \n,,,\n"),
        CLEAN.replaceAll("([^,\n]+)", " \"$1\" "),
        CLEAN.replace("id,lower,upper,size", "Buffer ID,BEGIN, Upper ,Size (bytes)"),
        CLEAN.replace("4096", "4096.0").replace("1048576", "1.048576E+06"),
        CLEAN.replace("4096", "\"4,096\"").replace("1048576", "\"1,048,576.00\""),
        CLEAN.replace("4096", "4\u202f096").replace("1048576", "１０４８５７６"),
        CLEAN.replace(",", ";").replace("4096", "4.096").replace("1048576", "1.048.576"),
        CLEAN.replace(",", ";").replace("4096", "4096,0"),
        "sep=,\nMy \"plan, by size\n\n# saved today\n" + CLEAN,
        "```csv\n" + CLEAN + "# the end\n```\n",
        "# " + CLEAN,
        CLEAN + "Total,2,12,1052672\n",
        ",size,note,upper,lower,id\n0,1048576,\"two\nlines\",3,0,é\n1,4096,,9,2,b\n",
        "id,start,end,size,gaps\né,0,2,1048576\nb,2,8,4096\n");
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aSavedFormReadsLikeTheCleanFile(String text) {
    assertThat(buffers(read(text).lifetimes().problem())).isEqualTo(ANSWER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void unicodeIsRecognisedWithOrWithoutItsMarkAndGzipped(String name) {
    for (String text : List.of(CLEAN, "\ufeff" + CLEAN)) {
      byte[] bytes = text.getBytes(Charset.forName(name));
      assertThat(buffers(read(bytes).lifetimes().problem())).isEqualTo(ANSWER);
      assertThat(buffers(read(Inputs.gzip(bytes)).lifetimes().problem())).isEqualTo(ANSWER);
    }
  }

  @Test
  void whatIsNotUtf8IsTheWindowsCodePage() {
    assertThat(buffers(read(CLEAN.getBytes(ISO_8859_1)).lifetimes().problem())).isEqualTo(ANSWER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ,|1.05E+06|has lost digits
          ,|4096.5|is not a whole number
          ,|4.096|is not a whole number
          ;|4.096|is ambiguous
          ;|1,000|is ambiguous
          ,|NaN|is not a whole number
          ,|4 KiB|is not a whole number
          ,|-1|is negative
          ,|17592186044417|past the limit of 2^44
          ,|99999999999999999999|is too large
          """)
  void aDoubtfulNumberIsRefusedWithItsLineAndCause(String separator, String size, String cause) {
    String text = "title\n" + CLEAN.replace(",", separator).replace("4096", size);
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadFileException.class)
        .hasMessageStartingWith("in: line 4: '" + size + "' in column 'size'")
        .hasMessageContaining(cause);
  }

  static List<Arguments> faults() {
    return List.of(
        Arguments.of(" \n", "in: the file is empty"),
        Arguments.of("hello\n", "line 1: expected the header of an allocation log"),
        Arguments.of("\nid,lower,size\n", "line 2: the header has no 'upper' or 'end' column"),
        Arguments.of("id,lower,upper,end,size\n", "line 1: columns 'upper' and 'end' stand for"),
        Arguments.of("\"id,lower,upper,size\"\n", "line 1: quotes join the header's names"),
        Arguments.of(CLEAN + "c,0,1,4,096\n", "line 4: the row has 5 cells but the header has 4"),
        Arguments.of(CLEAN + "c,0,1", "line 4: the row has 3 of 4 cells"),
        Arguments.of(CLEAN + "c,0,,8", "line 4: the 'upper' cell is empty"),
        Arguments.of(CLEAN + "\"c\"d,0,1,8", "line 4: text follows a closing quote"),
        Arguments.of(
            "id,lower,upper,size,note\na,0,1,8,\"open\nb,0,1,8,\n",
            "line 2: a quote is never closed"),
        Arguments.of(CLEAN + "x".repeat(70_000) + ",0,1,8", "line 4: the line is longer than"),
        Arguments.of(CLEAN + "x".repeat(700_000), "line 4: the line is longer than"),
        Arguments.of(CLEAN + ",".repeat(700_000), "line 4: the line is longer than"),
        Arguments.of("x".repeat(700_000), "line 1: the line is longer than"),
        Arguments.of(CLEAN + "\n".repeat(5_000_010), "past the limit of 5,000,000 empty rows"),
        Arguments.of("PK\003\004...", "this is a zip archive"),
        Arguments.of("{\"traceEvents\": []}", "this is JSON"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("faults")
  void aFaultIsRefusedWithItsPlaceAndCause(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadFileException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aGzipFileThatIsCutOffIsNotTakenForAShortOne() {
    byte[] packed = Inputs.gzip((CLEAN + "c,0,1,8\n".repeat(100_000)).getBytes(UTF_8));
    assertThatThrownBy(() -> read(Arrays.copyOf(packed, packed.length - 50)))
        .hasMessage("in: the file is cut off");
  }
}
