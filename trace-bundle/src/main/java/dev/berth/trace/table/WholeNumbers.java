package dev.berth.trace.table;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads whole numbers as spreadsheets and data frames write them, and refuses to guess.
 *
 * <p>{@code 1,024} and {@code 1.024} are each a thousand and something in one locale and one and
 * something in another, so the file must show which: by its separator, or by a number with two such
 * marks.
 */
final class WholeNumbers {
  private static final int LONGEST = 64;
  private static final Pattern GROUPED =
      Pattern.compile("([+-]?[1-9]\\d{0,2}([,. '_\u2019])\\d{3}(\\2\\d{3})*)(?!\\2)([.,]\\d*)?");
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?\\d+([.,]\\d*)?([eE][+-]?\\d{1,3})?");
  private static final Pattern TWO_MARKS =
      Pattern.compile("(?<![\\d.,])\\d{1,3}([.,])\\d{3}\\1\\d{3}(?!\\d)");
  private static final char UNKNOWN = 0;

  private final char thousandsMark;

  /** Learns a file's conventions from its separator and its first rows. */
  WholeNumbers(char separator, String head) {
    if (separator == ',') {
      thousandsMark = ',';
    } else {
      Matcher evidence = TWO_MARKS.matcher(head);
      thousandsMark = evidence.find() ? evidence.group(1).charAt(0) : UNKNOWN;
    }
  }

  /**
   * Returns a cell's value.
   *
   * @throws NumberFormatException with a cause that reads on from the cell's text
   */
  long parse(String cell) {
    String text = cell.length() > LONGEST ? "" : Normalizer.normalize(cell, Normalizer.Form.NFKC);
    String plain = withoutThousandsMarks(text.replace('\u2212', '-'));
    if (!DECIMAL.matcher(plain).matches()) {
      throw new NumberFormatException("is not a whole number");
    }
    var value = new BigDecimal(plain.replace(',', '.'));
    if (value.signum() == 0) {
      return 0;
    } else if (value.scale() < 0) {
      throw new NumberFormatException(
          "has lost digits to scientific notation; save the column as plain whole numbers");
    } else if (value.stripTrailingZeros().scale() > 0) {
      throw new NumberFormatException("is not a whole number");
    } else if (value.toBigInteger().bitLength() >= Long.SIZE) {
      throw new NumberFormatException("is too large");
    }
    return value.longValueExact();
  }

  private String withoutThousandsMarks(String text) {
    Matcher grouped = GROUPED.matcher(text);
    if (!grouped.matches()) {
      return text;
    }
    String mark = grouped.group(2);
    boolean couldBeDecimal =
        ".,".contains(mark) && grouped.group(3) == null && grouped.group(4) == null;
    if (couldBeDecimal && thousandsMark == UNKNOWN) {
      throw new NumberFormatException(
          "is ambiguous: '" + mark + "' may mark thousands or decimals; save it without one");
    } else if (couldBeDecimal && thousandsMark != mark.charAt(0)) {
      return text;
    }
    return grouped.group(1).replace(mark, "") + text.substring(grouped.end(1));
  }
}
