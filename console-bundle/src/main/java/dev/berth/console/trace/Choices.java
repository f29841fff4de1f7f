package dev.berth.console.trace;

import dev.berth.console.command.CommandFailure;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Resolves {@code NAME[,NAME...]} or {@code all}. */
final class Choices {
  private Choices() {}

  /**
   * Returns the chosen names, each once; for {@code all}, the usual one first.
   *
   * @throws IllegalArgumentException if one is unknown, or there are none
   */
  static List<String> of(String kind, List<String> typed, Set<String> known, String usual) {
    if (known.isEmpty()) {
      throw CommandFailure.failed(
          "no " + kind + " is running; `doctor` says which bundle is stopped");
    }
    List<String> all =
        known.stream()
            .sorted(
                Comparator.comparing((String name) -> !name.equals(usual)).thenComparing(n -> n))
            .toList();
    Set<String> chosen = new LinkedHashSet<>();
    for (String name : typed.isEmpty() ? List.of(usual) : typed) {
      if (known.contains(name.strip())) {
        chosen.add(name.strip());
      } else if (name.strip().equals("all")) {
        chosen.addAll(all);
      } else {
        throw new IllegalArgumentException(
            "unknown "
                + kind
                + " '"
                + name
                + "'; choose from "
                + String.join(", ", all)
                + " or all");
      }
    }
    return List.copyOf(chosen);
  }
}
