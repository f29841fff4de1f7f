package dev.berth.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.berth.Sizes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares {@link Sizes#parse} with a slow reader that tries each convention for marks in turn. The
 * test runs the seeds; with {@code JAZZER_FUZZ=1}, Jazzer mutates them.
 */
class SizesFuzzTest {
  private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);
  private static final Map<String, BigDecimal> UNITS = units();

  static Stream<byte[]> texts() {
    return Stream.of(
            "1048576",
            "+64MiB",
            ".5k",
            "1,5 GB",
            "1,500 MB",
            "1.500 Ti",
            "4,096",
            "4.096",
            "1.048.576,00 bytes",
            "1\u00A0048 576 B",
            "1'024_000",
            "8191.999 PiB",
            "9223372036854775808",
            "1.05E+06",
            "-1",
            " Unlimited\n")
        .map(text -> text.getBytes(UTF_8));
  }

  @MethodSource("texts")
  @FuzzTest(maxDuration = "10m")
  void size(byte[] bytes) {
    String text = bytes == null ? "" : new String(bytes, UTF_8);
    Optional<Long> parsed = parse(text);
    assertThat(parsed).as(text).isEqualTo(meaning(text));
    if (parsed.isPresent()) {
      // Two decimals are kept, and rounding may carry the largest sizes into a unit of their own.
      long size = Math.min(parsed.get(), 1000L << 50);
      assertThat(Sizes.parse(Sizes.format(size))).isBetween(size - size / 199, size + size / 199);
    }
  }

  private static Optional<Long> parse(String text) {
    try {
      return Optional.of(Sizes.parse(text));
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal.getMessage()).contains("' is not a size: ");
      return Optional.empty();
    }
  }

  private static Optional<Long> meaning(String text) {
    String tidy = text.replaceAll("[\\h\\s]+", " ").strip().toUpperCase(Locale.ROOT);
    if (text.length() > 64) {
      return Optional.empty();
    } else if (tidy.equals("UNLIMITED")) {
      return Optional.of(Long.MAX_VALUE);
    }
    int end = tidy.length();
    while (end > 0 && !isDigit(tidy.charAt(end - 1))) {
      end--;
    }
    BigDecimal unit = UNITS.get(tidy.substring(tidy.startsWith(" ", end) ? end + 1 : end));
    if (unit == null || end == 0) {
      return Optional.empty();
    }
    boolean countsBytes = unit.compareTo(BigDecimal.ONE) == 0;
    return number(tidy.substring(tidy.startsWith("+") ? 1 : 0, end), countsBytes)
        .map(unit::multiply)
        .filter(size -> size.compareTo(LARGEST) <= 0)
        .filter(size -> !countsBytes || size.remainder(BigDecimal.ONE).signum() == 0)
        .map(size -> size.setScale(0, RoundingMode.HALF_UP).longValueExact());
  }

  /** Of two readings, bytes take a comma for thousands, and a unit takes a point for decimals. */
  private static Optional<BigDecimal> number(String text, boolean countsBytes) {
    var readings = new TreeSet<BigDecimal>();
    for (char thousands : ",. _'".toCharArray()) {
      for (char decimals : ",.".toCharArray()) {
        if (thousands != decimals) {
          reading(text, thousands, decimals).ifPresent(readings::add);
        }
      }
    }
    if (readings.size() < 2) {
      return readings.stream().findAny();
    }
    return text.contains(countsBytes ? "," : ".") ? reading(text, ',', '.') : Optional.empty();
  }

  private static Optional<BigDecimal> reading(String text, char thousands, char decimals) {
    int mark = text.indexOf(decimals);
    String whole = mark < 0 ? text : text.substring(0, mark);
    String fraction = mark < 0 ? "0" : text.substring(mark + 1);
    boolean grouped = whole.indexOf(thousands) >= 0;
    boolean valid = whole.isEmpty() ? decimals == '.' : !grouped || whole.charAt(0) > '0';
    for (int i = 0; i < whole.length(); i++) {
      char c = whole.charAt(i);
      boolean markDue = grouped && (whole.length() - i) % 4 == 0;
      valid &= markDue ? (c == thousands && i > 0) : isDigit(c);
    }
    return valid && fraction.chars().allMatch(SizesFuzzTest::isDigit)
        ? Optional.of(new BigDecimal(whole.replace(String.valueOf(thousands), "") + "." + fraction))
        : Optional.empty();
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static Map<String, BigDecimal> units() {
    Map<String, BigDecimal> units = new HashMap<>();
    List.of("", "B", "BYTE", "BYTES").forEach(name -> units.put(name, BigDecimal.ONE));
    for (int power = 1; power <= 5; power++) {
      String prefix = "KMGTP".substring(power - 1, power);
      units.put(prefix + "B", BigDecimal.TEN.pow(3 * power));
      for (String suffix : List.of("", "I", "IB")) {
        units.put(prefix + suffix, BigDecimal.TWO.pow(10 * power));
      }
    }
    return units;
  }
}
