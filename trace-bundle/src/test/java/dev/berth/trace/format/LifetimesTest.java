package dev.berth.trace.format;

import static dev.berth.trace.Inputs.buffers;
import static dev.berth.trace.Inputs.events;
import static dev.berth.trace.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.plan.Layout;
import dev.berth.plan.Problem;
import dev.berth.trace.event.Trace;
import dev.berth.trace.file.BadFileException;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifetimesTest {
  private static String written(String text, long... offsets) {
    Lifetimes lifetimes = read(text).lifetimes();
    var out = new StringWriter();
    lifetimes.write(Layout.of(lifetimes.problem(), offsets), out);
    return out.toString();
  }

  @Test
  void optionalColumnsReachTheProblemAndMayBeEmpty() {
    Problem problem =
        read("""
        id,lower,upper,size,alignment,hint,offset,gaps
        a,0,9,8,4,12,16,1-2  4-6@2:5
        b,0,9,8,,-1,,
        """)
            .lifetimes()
            .problem();
    assertThat(problem.alignment(0)).isEqualTo(4);
    assertThat(problem.hint(0)).hasValue(12);
    assertThat(problem.fixedOffset(0)).hasValue(16);
    assertThat(problem.gaps(0)).hasToString("[1-2, 4-6@2:5]");
    assertThat(problem.hint(1)).isEmpty();
    assertThat(problem.fixedOffset(1)).isEmpty();
  }

  @Test
  void aDataFramesWordForNothingIsAnEmptyOptionalCell() {
    Problem problem =
        read("id,lower,upper,size,alignment,hint,offset,gaps\nNA,0,9,8,NA,NaN,#N/A,None\n")
            .lifetimes()
            .problem();
    assertThat(buffers(problem)).isEqualTo("NA[0,9)=8");
    assertThat(problem.fixedOffset(0)).isEmpty();
    assertThatThrownBy(() -> read("id,lower,upper,size\na,0,9,NA\n"))
        .hasMessageContaining("line 2: 'NA' in column 'size'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          id,lower,upper,size/a,0,2,4/id,lower,upper,size/b,1,4,8!line 3: the header is repeated
          id,lower,upper,size/a,0,2,4/b,1,4,8/,,,12!line 4: skipped a row of totals
          '# id,lower,upper,size/id,lower,upper,size/a,0,2,4/b,1,4,8'!
          | id | lower | upper | size |/|---|--:|:--|---|/|a|0|2|4|/|b|1|4|8|!
          """)
  void headersRulesAndSumsAreNoBuffers(String lines, String warning) {
    Workload workload = read(lines.replace('/', '\n'));
    assertThat(buffers(workload.lifetimes().problem())).isEqualTo("a[0,2)=4 b[1,4)=8");
    if (warning == null) {
      assertThat(workload.warnings()).isEmpty();
    } else {
      assertThat(workload.warnings()).singleElement().asString().contains(warning);
    }
  }

  @Test
  void aSecondHeaderInAnotherOrderIsRefused() {
    assertThatThrownBy(() -> read("id,lower,upper,size\na,0,2,4\nid,size,upper,lower\nb,1,4,8\n"))
        .hasMessageContaining("line 3");
  }

  @Test
  void aRowThatMayBeCommentedOutIsReadWithAWarning() {
    assertThat(read("id,lower,upper,size\na,0,2,4\n#b,1,4,8\n").warnings())
        .singleElement()
        .asString()
        .contains("1 row with a leading #", "line 3");
    assertThat(read("id,lower,upper,size\n#1,0,2,4\n#2,1,4,8\n").warnings()).isEmpty();
  }

  @Test
  void anInclusiveEndAppliesToGapsToo() {
    Problem problem = read("buffer,start,end,size,gaps\na,0,8,4,2-3\n").lifetimes().problem();
    assertThat(buffers(problem)).isEqualTo("a[0,9)=4");
    assertThat(problem.gaps(0)).hasToString("[2-4]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b,5,5,8,,|line 3: lifetime [5, 5) is empty
          b,0,5,8,,3|line 3: gap '3' is not L-U or L-U@a:b
          b,0,5,8,,4-7|line 3: gap 4-7 must be
          b,0,5,8,4,|'b'
          """)
  void anImpossibleBufferIsRefused(String row, String cause) {
    assertThatThrownBy(() -> read("id,lower,upper,size,offset,gaps\na,0,5,8,0,\n" + row))
        .isInstanceOf(BadFileException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void lifetimesGiveATraceInWhichFreesComeFirst() {
    Workload workload = read("id,lower,upper,size\nlate,3,9,1\nearly,0,3,2\nlong,0,9,4\n");
    Trace trace = workload.trace();
    assertThat(events(trace)).isEqualTo("+2 +4 -2 +1 -1 -4");
    assertThat(trace.holder(2)).hasValue("late");
    assertThat(workload.warnings()).isEmpty();
  }

  @Test
  void aTraceWarnsOfWhatItCannotHold() {
    Workload workload = read("id,lower,upper,size,gaps\na,0,9,1,2-3\n");
    assertThat(events(workload.trace())).isEqualTo("+1 -1");
    assertThat(workload.warnings()).singleElement().asString().contains("gaps");
  }

  @Test
  void outputKeepsTheColumnsAndRowsOfTheInput() {
    assertThat(written("Size;Note;End;Start;ID\n8,0;a, b;2;0;y\n4;;2;0;x\n", 4, 0))
        .isEqualTo("Size,Note,End,Start,ID,offset\n8,\"a, b\",2,0,y,4\n4,,2,0,x,0\n");
    assertThat(written("id,offset,lower,upper,size\na,,0,1,4\n", 8))
        .isEqualTo("id,offset,lower,upper,size\na,8,0,1,4\n");
  }

  @Test
  void aNameThatLooksLikeAFormulaStaysTextAndReadsBack() {
    String out = written("id,lower,upper,size,@note\n=1+1,-2,1,4,-x\n", 0);
    assertThat(out).isEqualTo("id,lower,upper,size,'@note,offset\n'=1+1,-2,1,4,'-x,0\n");
    assertThat(read(out).lifetimes().problem().name(0)).isEqualTo("=1+1");
    assertThat(written(out, 0)).isEqualTo(out);
  }
}
