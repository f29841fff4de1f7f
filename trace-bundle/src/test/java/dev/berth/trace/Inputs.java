package dev.berth.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.plan.Problem;
import dev.berth.trace.event.Trace;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.format.Workload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Files in memory, and what reading them gives. */
public final class Inputs {
  private Inputs() {}

  public static InputFile file(byte[] bytes) {
    return InputFile.of("in", new ByteArrayInputStream(bytes));
  }

  public static Workload read(byte[] bytes) {
    return Workload.read(file(bytes), OptionalInt.empty());
  }

  public static Workload read(String text) {
    return read(text.getBytes(UTF_8));
  }

  /** Returns events such as "+64 +8 -64". */
  public static String events(Trace trace) {
    var events = new StringJoiner(" ");
    for (Trace.Cursor at = trace.cursor(); at.next(); ) {
      events.add((at.isAllocation() ? "+" : "-") + at.size());
    }
    return events.toString();
  }

  /** Returns buffers such as "a[0,3)=64". */
  public static String buffers(Problem problem) {
    return IntStream.range(0, problem.count())
        .mapToObj(
            i ->
                problem.name(i)
                    + "["
                    + problem.lower(i)
                    + ","
                    + problem.upper(i)
                    + ")="
                    + problem.size(i))
        .collect(Collectors.joining(" "));
  }

  public static byte[] gzip(byte[] bytes) {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
