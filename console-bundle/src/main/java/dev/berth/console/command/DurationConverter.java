package dev.berth.console.command;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time such as {@code 500ms}, {@code 1.5 s} or {@code 2m}. A bare number is seconds. */
final class DurationConverter implements ITypeConverter<Duration> {
  private static final Pattern TIME = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)\\s*([a-z]*)");
  private static final Map<String, Double> NANOS =
      Map.of("ms", 1e6, "", 1e9, "s", 1e9, "sec", 1e9, "m", 60e9, "min", 60e9, "h", 3600e9);

  @Override
  public Duration convert(String text) {
    Matcher time = TIME.matcher(text.strip().toLowerCase(Locale.ROOT));
    Double unit = time.matches() ? NANOS.get(time.group(2)) : null;
    if (unit == null) {
      throw new TypeConversionException("'" + text + "' is not a time such as 500ms, 2s or 1m");
    }
    return Duration.ofNanos(Math.round(Double.parseDouble(time.group(1)) * unit));
  }
}
