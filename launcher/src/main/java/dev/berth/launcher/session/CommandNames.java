package dev.berth.launcher.session;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.felix.gogo.runtime.CommandSessionImpl;
import org.apache.felix.service.command.CommandSession;
import org.jline.utils.Levenshtein;

/** The commands that a session knows, for completion and for suggestions after a typo. */
final class CommandNames {
  private static final int MAX_TYPOS = 2;

  private final List<String> scoped;

  CommandNames(CommandSession session) {
    scoped =
        ((Collection<?>) session.get(CommandSessionImpl.COMMANDS))
            .stream().map(String::valueOf).sorted().toList();
  }

  boolean contains(String name) {
    return scoped.contains(name) || scoped.stream().anyMatch(s -> s.endsWith(":" + name));
  }

  /** Returns the names that are spelled like a word: with their scope, or without. */
  List<String> like(String word) {
    Stream<String> names = scoped.stream().filter(name -> !name.contains(":_"));
    if (word.contains(":")) {
      return names.toList();
    }
    // The methods of System and of the bundle context would drown the real commands.
    return names
        .filter(name -> !name.startsWith("system:") && !name.startsWith("context:"))
        .map(name -> name.substring(name.indexOf(':') + 1))
        .distinct()
        .toList();
  }

  /** Says that a command does not exist, and which one may have been meant. */
  String explainMissing(String word) {
    Comparator<String> nearest =
        Comparator.<String>comparingInt(name -> typos(word, name))
            .thenComparing(name -> !scoped.contains("mem:" + name));
    return "unknown command '"
        + word
        + like(word).stream()
            .filter(name -> typos(word, name) <= Math.min(MAX_TYPOS, word.length() / 2))
            .min(nearest)
            .map(name -> "'; did you mean " + name + "?")
            .orElse("'; `help` lists the commands");
  }

  private static int typos(String word, String name) {
    return word.isEmpty() ? name.length() : Levenshtein.distance(word, name, 1, 1, 1, 1);
  }
}
