package dev.berth.core.osgi;

import dev.berth.Sizes;
import dev.berth.admin.ManagerSpec;
import java.time.Duration;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the manager's settings from framework properties. A bad one keeps the core from starting.
 */
final class FrameworkSettings {
  private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)\\s*(ms|s|min|m)");

  private final Function<String, @Nullable String> properties;
  private ManagerSpec spec = ManagerSpec.empty();

  private FrameworkSettings(Function<String, @Nullable String> properties) {
    this.properties = properties;
  }

  static ManagerSpec read(Function<String, @Nullable String> properties) {
    FrameworkSettings settings = new FrameworkSettings(properties);
    settings.apply("dev.berth.grace.period", (spec, text) -> spec.gracePeriod(time(text)));
    settings.apply("dev.berth.hang.timeout", (spec, text) -> spec.hangTimeout(time(text)));
    settings.apply("dev.berth.host.budget", (spec, text) -> spec.hostBudget(Sizes.parse(text)));
    return settings.spec;
  }

  private void apply(String key, BiFunction<ManagerSpec, String, ManagerSpec> setting) {
    String text = properties.apply(key);
    try {
      if (text != null && !text.isBlank()) {
        spec = setting.apply(spec, text.strip());
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Property " + key + ": " + e.getMessage(), e);
    }
  }

  private static Duration time(String text) {
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    Matcher time = TIME.matcher(text.toLowerCase(Locale.ROOT));
    if (!time.matches()) {
      throw new IllegalArgumentException("'" + text + "' is not a time. Write it like 2s or 500ms");
    }
    long unit =
        switch (time.group(2)) {
          case "ms" -> 1;
          case "s" -> 1000;
          default -> 60_000;
        };
    return Duration.ofMillis(Math.round(Double.parseDouble(time.group(1)) * unit));
  }
}
