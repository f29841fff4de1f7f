package dev.berth.console.output;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Named values in the order that they were added: one JSON object.
 *
 * <p>A value is null, a number, a boolean, a map or a collection of values. Anything else counts as
 * its {@code toString()}.
 *
 * <p>A key has one meaning and one type in all commands; {@code docs/json.md} lists them.
 */
public final class Fields extends AbstractMap<String, @Nullable Object> {
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

  /** Starts an object with its first field. */
  public static Fields of(String key, @Nullable Object value) {
    return new Fields().and(key, value);
  }

  /** Adds a field, and returns this object. */
  public Fields and(String key, @Nullable Object value) {
    // Gogo's reflection cannot call the methods of the JDK's unmodifiable collections.
    values.put(
        key,
        switch (value) {
          case Collection<?> items -> new ArrayList<>(items);
          case Map<?, ?> entries -> new LinkedHashMap<>(entries);
          case null, default -> value;
        });
    return this;
  }

  @Override
  public Set<Map.Entry<String, @Nullable Object>> entrySet() {
    return Collections.unmodifiableSet(values.entrySet());
  }
}
