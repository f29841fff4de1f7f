package dev.berth;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes in bytes, as people write and read them. Any thread may call it. */
public final class Sizes {
  private static final String PREFIXES = "KMGTPE";
  private static final int LONGEST_TEXT = 64;
  private static final Pattern SIZE =
      Pattern.compile("\\+?([0-9.,][0-9.,_' ]*?) ?(?:([KMGTP])(I?B?)|B|BYTES?)?");
  private static final Pattern GROUPED =
      Pattern.compile("([1-9]\\d{0,2}([.,_' ])\\d{3}(?:\\2\\d{3})*)(?:(?!\\2)[.,](\\d+))?");
  private static final Pattern PLAIN = Pattern.compile("\\d+(?:[.,]\\d+)?|\\.\\d+");
  private static final Pattern ONE_MARK = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  private Sizes() {}

  /**
   * Reads {@code 1048576}, {@code 1,048,576}, {@code 64MiB}, {@code 64m}, {@code 1.5 GB} or {@code
   * unlimited}, in any letter case. {@code KB}, {@code MB} and so on are powers of 1000; {@code
   * KiB} and a bare {@code k} are powers of 1024. A fraction of a unit is rounded to whole bytes.
   *
   * @throws IllegalArgumentException if the text is no size, or could mean two, like {@code 1,500
   *     MB}
   */
  public static long parse(String text) {
    if (text.length() > LONGEST_TEXT) {
      throw notASize(text.substring(0, LONGEST_TEXT) + "...", "it is too long");
    }
    String tidy = text.replaceAll("[\\h\\s]+", " ").strip().toUpperCase(Locale.ROOT);
    if (tidy.equals("UNLIMITED")) {
      return Allocator.UNLIMITED;
    }
    Matcher size = SIZE.matcher(tidy);
    if (!size.matches()) {
      throw notASize(text, tidy.startsWith("-") ? "it is negative" : "expected a number and unit");
    }
    String prefix = size.group(2);
    BigDecimal bytes = number(text, size.group(1), prefix != null);
    if (prefix != null) {
      BigDecimal base = BigDecimal.valueOf(size.group(3).equals("B") ? 1000 : 1024);
      bytes = bytes.multiply(base.pow(PREFIXES.indexOf(prefix) + 1));
    } else if (bytes.stripTrailingZeros().scale() > 0) {
      throw notASize(text, "bytes come whole");
    }
    if (bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw notASize(text, "it is too large");
    }
    return bytes.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  /** Writes a size in binary units to at most two decimals: {@code 512 B}, {@code 1.25 GiB}. */
  public static String format(long bytes) {
    if (bytes == Allocator.UNLIMITED) {
      return "unlimited";
    }
    if (bytes > -1024 && bytes < 1024) {
      return bytes + " B";
    }
    int prefix = 0;
    double value = bytes / 1024.0;
    for (; Math.abs(value) >= 1023.995; prefix++) {
      value /= 1024;
    }
    BigDecimal rounded = BigDecimal.valueOf(Math.round(value * 100), 2).stripTrailingZeros();
    return rounded.toPlainString() + " " + PREFIXES.charAt(prefix) + "iB";
  }

  private static BigDecimal number(String text, String digits, boolean hasUnit) {
    if (ONE_MARK.matcher(digits).matches()) {
      // Before a unit a point is decimal; in a count of bytes a comma groups thousands.
      if (digits.contains(".") != hasUnit) {
        throw notASize(text, "its separator could mark thousands or decimals");
      }
      return new BigDecimal(digits.replace(",", ""));
    }
    Matcher grouped = GROUPED.matcher(digits);
    if (grouped.matches()) {
      String fraction = grouped.group(3) == null ? "" : "." + grouped.group(3);
      return new BigDecimal(grouped.group(1).replace(grouped.group(2), "") + fraction);
    }
    if (PLAIN.matcher(digits).matches()) {
      return new BigDecimal(digits.replace(',', '.'));
    }
    throw notASize(text, "its digits are grouped oddly");
  }

  private static IllegalArgumentException notASize(String text, String why) {
    return new IllegalArgumentException(
        "'" + text + "' is not a size: " + why + ". Write it like 1048576, 64MiB or 1.5 GB");
  }
}
