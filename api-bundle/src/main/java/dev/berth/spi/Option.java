package dev.berth.spi;

import dev.berth.PoolSpec;
import dev.berth.Sizes;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A typed setting that {@link PoolSpec#option} can give a value. Immutable.
 *
 * @param <T> the type of the value
 */
public final class Option<T> {
  private final String key;
  private final T defaultValue;
  private final String description;
  private final Function<String, T> parser;

  private Option(String key, T defaultValue, String description, Function<String, T> parser) {
    this.key = key;
    this.defaultValue = defaultValue;
    this.description = description;
    this.parser = parser;
  }

  /** Declares an option whose parser throws {@link IllegalArgumentException} for bad text. */
  public static <T> Option<T> of(
      String key, T defaultValue, String description, Function<String, T> parser) {
    return new Option<>(key, defaultValue, description, parser);
  }

  /** Declares a size in bytes, written as {@link Sizes#parse} reads it. */
  public static Option<Long> size(String key, long defaultValue, String description) {
    return of(key, defaultValue, description, Sizes::parse);
  }

  /** Declares a whole number from {@code min} to {@code max}. */
  public static Option<Integer> integer(
      String key, int defaultValue, int min, int max, String description) {
    return of(key, defaultValue, description, text -> parseInteger(text, min, max));
  }

  /** Declares a switch: {@code true}, {@code on} or {@code yes}, or one of their opposites. */
  public static Option<Boolean> flag(String key, boolean defaultValue, String description) {
    return of(key, defaultValue, description, Option::parseFlag);
  }

  /**
   * Returns a copy that also refuses the values that fail a test.
   *
   * @param allowed completes "it must be ...", such as "a power of two"
   */
  public Option<T> where(Predicate<T> test, String allowed) {
    return of(
        key,
        defaultValue,
        description,
        text -> {
          T value = parser.apply(text);
          if (!test.test(value)) {
            throw refusal(text, allowed);
          }
          return value;
        });
  }

  /** Returns the key. */
  public String key() {
    return key;
  }

  /** Returns the value that holds when none is set. */
  public T defaultValue() {
    return defaultValue;
  }

  /** Returns what the option does. */
  public String description() {
    return description;
  }

  /**
   * Returns this option's value among a pool's options, or else its default.
   *
   * @throws IllegalArgumentException naming the key, the value and what is allowed
   */
  public T valueIn(Map<String, String> options) {
    String text = options.get(key);
    try {
      return text == null ? defaultValue : parser.apply(text.strip());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Option " + key + ": " + e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return key + " (default " + defaultValue + "): " + description;
  }

  private static int parseInteger(String text, int min, int max) {
    if (text.matches("[-+]?[0-9]{1,18}")) {
      long value = Long.parseLong(text);
      if (value >= min && value <= max) {
        return (int) value;
      }
    }
    throw refusal(text, "a whole number from " + min + " to " + max);
  }

  private static boolean parseFlag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "on", "yes" -> true;
      case "false", "off", "no" -> false;
      default -> throw refusal(text, "true or false");
    };
  }

  private static IllegalArgumentException refusal(String text, String allowed) {
    return new IllegalArgumentException("'" + text + "' is not allowed; it must be " + allowed);
  }
}
