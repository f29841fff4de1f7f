package dev.berth.trace.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.InputFile;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/** Names the kinds of file that people bring by mistake. */
final class ForeignFormats {
  private static final Map<Pattern, String> ADVICE =
      Map.of(
          Pattern.compile("PK\\x03\\x04"),
          "this is a zip archive, such as a workbook or a torch.save file; save a sheet as CSV, or"
              + " a snapshot with torch.cuda.memory._dump_snapshot",
          Pattern.compile("\\xd0\\xcf\\x11\\xe0"),
          "this is an Excel workbook; save the sheet as CSV",
          Pattern.compile("\\x28\\xb5\\x2f\\xfd|\\xfd7zXZ|BZh\\d1AY"),
          "this is compressed with something other than gzip; unpack it first",
          Pattern.compile("\\x1f\\x8b"),
          "this is gzipped twice; unpack it first",
          Pattern.compile(
              "\\(dp\\d|\\(lp\\d|\\}q[\\x00\\x01]|\\]q[\\x00\\x01]|c[\\w.]+\\n\\w+\\n[(pq]"),
          "this is a pickle of protocol 0 or 1, not a snapshot of protocol 2 to 5",
          Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\""),
          "this is JSON, not an allocation log, lifetimes or a PyTorch memory snapshot");

  private ForeignFormats() {}

  /** Throws if the file is of one of them. */
  static void refuse(InputFile file) throws IOException {
    String start = new String(file.peek(64), ISO_8859_1);
    ADVICE.forEach(
        (magic, advice) -> {
          if (magic.matcher(start).lookingAt()) {
            throw new BadFileException(file.name(), advice);
          }
        });
  }
}
