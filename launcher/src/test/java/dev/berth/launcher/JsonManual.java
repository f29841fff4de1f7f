package dev.berth.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The tables of docs/json.md. */
final class JsonManual {
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");
  private static final Pattern SHAPE = Pattern.compile("`(\\w+)`(: \\[)?|]");

  private final Map<String, String> shapes = new HashMap<>();
  private final Map<String, String> sharedLists = new HashMap<>();
  private final Map<String, String> types = new HashMap<>();

  JsonManual() throws IOException {
    Map<String, Map<String, String>> sections =
        Map.of("## Commands", shapes, "## Shared lists", sharedLists, "## Keys", types);
    Map<String, String> table = new HashMap<>();
    for (String line : Files.readAllLines(Berth.CHECKOUT.resolve("docs/json.md"))) {
      table = sections.getOrDefault(line, table);
      if (line.startsWith("| `")) {
        String[] cells = line.split("\\|", -1);
        for (String name : names(cells[1])) {
          assertThat(table.put(name, cells[2].strip())).as("another row for %s", name).isNull();
        }
      }
    }
  }

  private static List<String> names(String cell) {
    return CODE.matcher(cell).results().map(code -> code.group(1)).toList();
  }

  /** Returns the forms of the commands, such as {@code leaks} and {@code leaks --sample}. */
  Set<String> forms() {
    return shapes.keySet();
  }

  /** Returns each key's one type. */
  Map<String, String> types() {
    return types;
  }

  /** Returns the keys of a form, each after those of the lists that it is in: {@code runs.fits}. */
  Set<String> paths(String form) {
    Set<String> paths = new TreeSet<>();
    Deque<String> prefixes = new ArrayDeque<>(List.of(""));
    for (MatchResult token : SHAPE.matcher(shapes.getOrDefault(form, "")).results().toList()) {
      String key = token.group(1);
      if (key == null) {
        prefixes.pop();
        continue;
      }
      String path = prefixes.element() + key;
      paths.add(path);
      names(sharedLists.getOrDefault(key, "")).forEach(inner -> paths.add(path + "." + inner));
      if (token.group(2) != null) {
        prefixes.push(path + ".");
      }
    }
    return paths;
  }
}
