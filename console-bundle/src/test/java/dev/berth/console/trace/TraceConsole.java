package dev.berth.console.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.admin.Admin;
import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Dispatcher;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Services;
import dev.berth.plan.Planner;
import dev.berth.trace.record.Recordings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands over a real manager, strategies and planners, in a folder of its own. */
abstract class TraceConsole implements Services {
  static final Path SAMPLES = Path.of("../examples/traces").toAbsolutePath().normalize();

  @TempDir Path folder;

  final MemoryManager memory = MemoryManager.open();
  private final Recordings recordings = new Recordings(Admin.of(memory));

  record Result(int status, String out, String err) {
    /** Returns the first whole number under a key of the JSON output. */
    long number(String key) {
      Matcher value = Pattern.compile("\"" + key + "\": ?(\\d+)").matcher(out);
      assertThat(value.find()).as("%s in %s %s", key, out, err).isTrue();
      return Long.parseLong(value.group(1));
    }

    /** Returns the JSON output without the space after its colons and commas. */
    String json() {
      return out.replace("\": ", "\":").replace(", \"", ",\"");
    }
  }

  @AfterEach
  void close() {
    recordings.close();
    memory.pools().forEach(Pool::clear);
    memory.close();
  }

  @Override
  public <T> List<T> all(Class<T> type) {
    List<Object> services = new ArrayList<>(List.of(memory, Admin.of(memory), recordings));
    ServiceLoader.load(Planner.class).forEach(services::add);
    return services.stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Override
  public List<String> stoppedBundles() {
    return List.of();
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Runs a line whose words are separated by spaces; {@code @name} is a sample file. */
  Result run(Class<? extends MemCommand> command, String line) {
    List<String> words =
        Arrays.stream(line.split(" "))
            .filter(word -> !word.isEmpty())
            .map(
                word -> word.startsWith("@") ? SAMPLES.resolve(word.substring(1)).toString() : word)
            .toList();
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var invocation =
        new Invocation(
            this,
            folder,
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false,
            new HashSet<>());
    int status = 0;
    try {
      invocation.out().print(Dispatcher.run(command, words, invocation));
    } catch (CommandFailure failure) {
      status = failure.getAsInt();
      invocation.err().print(failure.getMessage());
    }
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
