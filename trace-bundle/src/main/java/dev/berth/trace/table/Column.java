package dev.berth.trace.table;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A column that a format knows.
 *
 * @param names what the header may call it, the usual name first
 */
public record Column(List<String> names, boolean required) {
  private static final Pattern UNIT_OR_PUNCTUATION =
      Pattern.compile("[(\\[_ ](?:in[ _])?(?:bytes|b)[)\\]]?[\\s\"]*+$|[^\\p{L}\\p{N}]");

  /** Returns a column that the header must have. */
  public static Column required(String... names) {
    return new Column(List.of(names), true);
  }

  /** Returns a column that the header may have. */
  public static Column optional(String... names) {
    return new Column(List.of(names), false);
  }

  /** Tells whether a header cell names this column. */
  boolean isNamedBy(String key) {
    return names.stream().anyMatch(name -> name.replace("_", "").equalsIgnoreCase(key));
  }

  /** Reduces a header cell to its letters and digits, without a unit of bytes after them. */
  static String key(String cell) {
    String lowerCase = Normalizer.normalize(cell, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    return UNIT_OR_PUNCTUATION.matcher(lowerCase).replaceAll("");
  }
}
