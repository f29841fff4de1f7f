package dev.berth.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.launcher.Berth.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Runs every command with --json, and holds what it prints against docs/json.md. */
class JsonIT {
  private static final String EMPTY_LIST = "[]";

  @TempDir static Path folder;
  private static JsonManual manual;
  private static Served served;
  private static String help;

  /** What was printed: the paths of each form's keys, and the types of each key's values. */
  private static final Map<String, Set<String>> PATHS = new TreeMap<>();

  private static final Map<String, Set<String>> TYPES = new TreeMap<>();

  @BeforeAll
  static void runEveryCommand() throws IOException {
    manual = new JsonManual();
    served = new Served(folder);
    try (Served _ = served) {
      Files.createSymbolicLink(
          served.desk.resolve("samples"), Berth.CHECKOUT.resolve("examples/traces"));
      runOnFiles();
      runOnALivePool();
      help = run("help", "");
      run("help COMMAND", "help alloc", 0);
      run("COMMAND --help", "alloc --help", 0);
    }
  }

  private static void runOnFiles() {
    run("replay", "samples/train-step.csv");
    run("replay", "replay samples/train-step.csv --capacity 2m", 1);
    run("plan", "samples/unet-lifetimes.csv");
    run("plan", "plan samples/unet-lifetimes.csv --capacity 1", 1);
    run("explain", "samples/out-of-memory.pickle.gz");
  }

  private static void runOnALivePool() {
    run("pool create", "p --limit 1g --option spill=true");
    run("record start", "p log.csv");
    run("leaks --sample", "1");
    String buffer = strings("buffer", run("alloc", "1m --pool p --tag kept")).getFirst();
    run("alloc", "3m --pool p");
    served.awaitOutput("leaks --gc", leaks -> leaks.contains(" lost "));
    run("fill", buffer + " 1");
    for (String form : List.of("checksum", "retain", "free")) {
      run(form, buffer);
    }
    for (String form :
        List.of("devices", "pools", "buffers", "plugins", "top", "doctor", "leaks", "record")) {
      run(form, "");
    }
    for (String form :
        List.of("stats", "map", "snapshot", "defrag", "spill", "trim", "record stop")) {
      run(form, "p");
    }
    run("snapshot --output", "p.pickle p");
    run("move", "p cpu:0");
    run("limit", "p unlimited");
    run("limit --reserved", "p 1g");
    run("check", "cpu:0 --size 64k");
    run("drain", "b = alloc 1k --pool p; pin = $b pin; drain cpu:0 --timeout 0", 1);
    run("drain", "cpu:0");
    run("undrain", "cpu:0");
    run("pool clear", "p");
    run("pool close", "p");
  }

  @Test
  void everyCommandIsInTheManualAndWasRun() {
    assertThat(manual.forms()).containsExactlyInAnyOrderElementsOf(PATHS.keySet());
    assertThat(manual.forms().stream().map(form -> form.replaceFirst(" .*", "")))
        .containsAll(strings("command", help));
  }

  @Test
  void eachCommandPrintsTheKeysThatTheManualLists() {
    PATHS.forEach(
        (form, paths) ->
            assertThat(paths).as(form).containsExactlyInAnyOrderElementsOf(manual.paths(form)));
  }

  @Test
  void eachKeyHasOneTypeWhichTheManualGives() {
    assertThat(TYPES.keySet()).containsExactlyInAnyOrderElementsOf(manual.types().keySet());
    TYPES.forEach((key, seen) -> assertThat(seen).as(key).isSubsetOf(allowed(key)));
  }

  private static List<String> allowed(String key) {
    String type = manual.types().get(key);
    if (type.endsWith("?")) {
      return List.of(type.replace("?", ""), "null");
    }
    return type.endsWith("s") ? List.of(type, EMPTY_LIST) : List.of(type);
  }

  private static String run(String form, String arguments) {
    return run(form, form + " " + arguments, 0);
  }

  private static String run(String form, String line, int status) {
    Result result = served.gogo(line + " --json");
    assertThat(result.status()).as("%s: %s", line, result.err()).isEqualTo(status);
    assertThat(result.out()).as(line).startsWith("{").hasLineCount(1);
    try (JsonParser json =
        new JsonFactory().createParser(ObjectReadContext.empty(), result.out())) {
      json.nextToken();
      readObject(json, "", PATHS.computeIfAbsent(form, _ -> new TreeSet<>()));
      assertThat(json.nextToken()).as(line).isNull();
    }
    return result.out();
  }

  private static void readObject(JsonParser json, String prefix, Set<String> paths) {
    for (String key = json.nextName(); key != null; key = json.nextName()) {
      paths.add(prefix + key);
      json.nextToken();
      List<String> types = new ArrayList<>();
      if (json.hasToken(JsonToken.START_ARRAY)) {
        while (json.nextToken() != JsonToken.END_ARRAY) {
          if (json.hasToken(JsonToken.START_OBJECT)) {
            readObject(json, prefix + key + ".", paths);
            types.add("objects");
          } else {
            types.add(readValue(json) + "s");
          }
        }
      } else {
        types.add(readValue(json));
      }
      TYPES
          .computeIfAbsent(key, _ -> new TreeSet<>())
          .addAll(types.isEmpty() ? List.of(EMPTY_LIST) : types);
    }
  }

  private static String readValue(JsonParser json) {
    JsonToken token = json.currentToken();
    json.skipChildren();
    return switch (token) {
      case VALUE_STRING -> json.getString().isEmpty() ? "empty text" : "string";
      case VALUE_NUMBER_INT -> json.getLongValue() == Long.MAX_VALUE ? "unlimited" : "integer";
      case VALUE_NUMBER_FLOAT -> "number";
      case VALUE_TRUE, VALUE_FALSE -> "boolean";
      case VALUE_NULL -> "null";
      case START_OBJECT -> "map";
      default -> token.name();
    };
  }

  private static List<String> strings(String key, String json) {
    Pattern value = Pattern.compile("\"" + key + "\":\"([^\"]+)");
    List<String> found = value.matcher(json).results().map(match -> match.group(1)).toList();
    assertThat(found).as("%s in %s", key, json).isNotEmpty();
    return found;
  }
}
