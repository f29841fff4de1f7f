package dev.berth.trace.table;

import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table's header, found among its first lines.
 *
 * @param line its line, counted from 1
 * @param start the number of characters before it
 */
record Header(Schema schema, char separator, long line, int start) {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int LINES_SEARCHED = 200;
  private static final Pattern LINE = Pattern.compile("([^\r\n]*+)(?:\r\n|\r|\n|\\z)");

  /**
   * Finds the first line that has all the required columns of a schema.
   *
   * @param head the start of the text
   * @throws BadFileException if there is none, naming what the nearest line lacks
   */
  static Header find(String file, String head, List<Schema> schemas) {
    BadFileException nearest = null;
    int mostFound = 1;
    Matcher lines = LINE.matcher(head);
    for (int line = 1; line <= LINES_SEARCHED && lines.find(); line++) {
      String text = lines.group(1);
      if (text.length() > Limits.LINE_LENGTH) {
        throw Row.tooLong(file, line);
      }
      for (char separator : SEPARATORS) {
        if (text.indexOf(separator) < 0) {
          continue;
        }
        List<String> keys =
            Arrays.stream(text.split("\\" + separator, -1)).map(Column::key).distinct().toList();
        for (Schema schema : schemas) {
          List<Column> missing = schema.missingFrom(keys);
          if (missing.isEmpty()) {
            return new Header(schema, separator, line, lines.start());
          }
          int found = schema.requiredNames().size() - missing.size();
          if (found > mostFound) {
            mostFound = found;
            nearest = lacks(file, line, schema, missing.getFirst());
          }
        }
      }
    }
    throw nearest != null ? nearest : none(file, head, schemas);
  }

  private static BadFileException lacks(String file, int line, Schema schema, Column column) {
    String names = String.join("' or '", column.names());
    return new BadFileException(
        file, line, "the header has no '" + names + "' column, which " + schema.name() + " needs");
  }

  private static BadFileException none(String file, String head, List<Schema> schemas) {
    if (head.isBlank()) {
      return new BadFileException(file, "the file is empty");
    }
    String expected =
        schemas.stream()
            .map(schema -> schema.name() + " (" + String.join(",", schema.requiredNames()) + ")")
            .collect(Collectors.joining(" or "));
    String found = BadFileException.quote(head.lines().findFirst().orElse(""));
    return new BadFileException(file, 1, "expected the header of " + expected + ", not " + found);
  }
}
