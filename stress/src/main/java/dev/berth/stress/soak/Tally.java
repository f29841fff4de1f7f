package dev.berth.stress.soak;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What a soak did, by group and name. Thread-safe. */
final class Tally {
  static final String OPERATIONS = "operations";
  static final String INTERVENTIONS = "interventions";
  static final String SWAPS = "swaps";
  static final String FAULTS = "faults";
  static final String REFUSALS = "refusals";
  static final String CORE = "work of the core";

  private final Map<String, Map<String, LongAdder>> groups = new ConcurrentHashMap<>();

  /** Lists a name even if it never happens. */
  void declare(String group, String name) {
    add(group, name, 0);
  }

  void count(String group, String name) {
    add(group, name, 1);
  }

  void add(String group, String name, long count) {
    groups
        .computeIfAbsent(group, _ -> new ConcurrentHashMap<>())
        .computeIfAbsent(name, _ -> new LongAdder())
        .add(count);
  }

  Map<String, Long> counts(String group) {
    Map<String, Long> counts = new TreeMap<>();
    groups.getOrDefault(group, Map.of()).forEach((name, count) -> counts.put(name, count.sum()));
    return counts;
  }

  long total(String group) {
    return counts(group).values().stream().mapToLong(Long::longValue).sum();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (String group : new String[] {OPERATIONS, INTERVENTIONS, SWAPS, FAULTS, REFUSALS, CORE}) {
      text.append(group).append('\n');
      counts(group)
          .forEach(
              (name, count) -> text.append(String.format(Locale.ROOT, "%,14d  %s%n", count, name)));
    }
    return text.toString();
  }
}
