package dev.berth.core.osgi;

import dev.berth.PoolSpec;
import dev.berth.Sizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a configuration's properties into a pool's settings. */
final class PoolSettings {
  /** What Config Admin, File Install and Declarative Services add for themselves. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile("(?i)(?:service|component|felix|osgi|org\\.apache)\\..*|[.:].*|.*\\.target");

  private PoolSettings() {}

  /**
   * Reads the settings. Keys match whatever their case and separators; unknown ones are options.
   *
   * @param declared the names of plugins and of their options, which match in any case
   * @throws IllegalArgumentException naming the key at fault
   */
  static PoolSpec parse(String pid, Map<String, ?> properties, Set<String> declared) {
    Map<String, SavedEntry> entries = new TreeMap<>();
    for (SavedEntry entry : entries(properties)) {
      SavedEntry twin = entries.put(letters(entry.key()), entry);
      if (twin != null && !twin.value().equals(entry.value())) {
        throw new IllegalArgumentException(
            entry.key() + ": set twice, to '" + twin.value() + "' and '" + entry.value() + "'");
      }
    }
    PoolSpec spec = PoolSpec.named(name(pid, entries.remove("name")));
    for (SavedEntry entry : entries.values()) {
      try {
        spec = apply(spec, entry, declared);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(entry.key() + ": " + e.getMessage(), e);
      }
    }
    return spec;
  }

  private static PoolSpec apply(PoolSpec spec, SavedEntry entry, Set<String> declared) {
    String value = entry.value();
    return switch (letters(entry.key())) {
      case "devices", "device" -> spec.on(devices(value, declared));
      case "strategy" -> spec.strategy(spelling(value, declared));
      case "limit" -> spec.limit(Sizes.parse(value));
      case "maxreserved" -> spec.maxReserved(Sizes.parse(value));
      default -> spec.option(spelling(entry.key(), declared), value);
    };
  }

  private static List<SavedEntry> entries(Map<String, ?> properties) {
    List<SavedEntry> entries = new ArrayList<>();
    properties.forEach(
        (key, value) -> {
          if (!BOOKKEEPING.matcher(key).matches()) {
            SavedEntry.of(key, text(value)).ifPresent(entry -> add(entry, entries));
          }
        });
    return entries;
  }

  private static void add(SavedEntry entry, List<SavedEntry> entries) {
    if (!letters(entry.key()).equals("options")) {
      entries.add(entry);
      return;
    }
    // A comma ends a value only before the next key, since sizes may have commas too.
    for (String pair : entry.value().split("[,;](?=[^,;=]*=)", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        entries.add(new SavedEntry(parts[0].strip(), parts[1].strip()));
      } else if (!pair.isBlank()) {
        throw new IllegalArgumentException("options: '" + pair + "' is not key=value");
      }
    }
  }

  private static String text(@Nullable Object value) {
    return switch (value) {
      case Object[] array -> text(Arrays.asList(array));
      case Collection<?> list ->
          list.stream()
              .map(String::valueOf)
              .filter(item -> !item.isBlank())
              .collect(Collectors.joining(","));
      case null, default -> String.valueOf(value);
    };
  }

  private static String name(String pid, @Nullable SavedEntry given) {
    if (given != null && !given.value().isEmpty()) {
      return given.value();
    }
    int tilde = pid.indexOf('~');
    if (tilde < 0) {
      throw new IllegalArgumentException(
          "name: it is missing. Set it, or name the configuration dev.berth.pool~NAME");
    }
    return pid.substring(tilde + 1);
  }

  private static String[] devices(String list, Set<String> declared) {
    return Arrays.stream(list.replaceAll("\\s*:\\s*", ":").split("[\\s,;\"\\[\\]]+"))
        .filter(device -> !device.isEmpty())
        .map(device -> spelling(device, declared))
        .toArray(String[]::new);
  }

  /** Returns a plugin's own spelling of a name, or else the usual one: lower case with hyphens. */
  private static String spelling(String typed, Set<String> declared) {
    if (declared.contains(typed)) {
      return typed;
    }
    return declared.stream()
        .filter(key -> letters(key).equals(letters(typed)))
        .findFirst()
        .orElse(typed.replaceAll("(?<=[a-z])(?=[A-Z])|[\\s_]+", "-").toLowerCase(Locale.ROOT));
  }

  private static String letters(String key) {
    return key.replaceAll("[\\s._-]", "").toLowerCase(Locale.ROOT);
  }
}
