package dev.berth.launcher.session;

import dev.berth.launcher.text.ScriptFile;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Process;
import org.jspecify.annotations.Nullable;

/** The commands that act on the session itself. */
public final class SessionCommands {
  private SessionCommands() {}

  /** Thrown through Gogo by {@code exit}. */
  static final class Exit extends Exception {
    private static final long serialVersionUID = 1L;

    final int status;

    Exit(int status) {
      this.status = status;
    }
  }

  /** Thrown through Gogo by {@code source}, whose script has said why it failed. */
  static final class Reported extends Exception implements IntSupplier {
    private static final long serialVersionUID = 1L;

    private final int status;

    Reported(String file, int status) {
      super(file + " failed");
      this.status = status;
    }

    @Override
    public int getAsInt() {
      return status;
    }
  }

  /** Returns the commands by name. */
  public static Map<String, Function> all() {
    return Map.of(
        "exit",
        (_, arguments) -> exit(arguments),
        "quit",
        (_, arguments) -> exit(arguments),
        "source",
        SessionCommands::source,
        Step.SHOW,
        SessionCommands::show);
  }

  private static Object exit(List<Object> arguments) throws Exit {
    String status = arguments.isEmpty() ? "0" : String.valueOf(arguments.getFirst());
    if (arguments.size() > 1 || !status.matches("\\d{1,3}")) {
      throw new IllegalArgumentException("usage: exit [STATUS]");
    }
    throw new Exit(Integer.parseInt(status));
  }

  private static Object source(CommandSession session, List<Object> arguments) throws Exception {
    if (arguments.size() != 1) {
      throw new IllegalArgumentException("usage: source FILE");
    }
    String file = String.valueOf(arguments.getFirst());
    String script = ScriptFile.read(session.currentDir().resolve(file));
    Outcome outcome = GogoSession.of(session).run(file, script, Process.Utils.current().out());
    if (outcome.last()) {
      throw new Exit(outcome.status());
    } else if (outcome.status() != Outcome.DONE) {
      throw new Reported(file, outcome.status());
    }
    return "";
  }

  private static Object show(CommandSession session, List<Object> arguments) throws Exception {
    Object result = ((Function) arguments.getFirst()).execute(session, null);
    print(session, result, Process.Utils.current().out());
    Process.Utils.current().error(GogoSession.of(session).statuses.take());
    return "";
  }

  /** Prints a command's result, unless it has none. */
  static void print(CommandSession session, @Nullable Object result, PrintStream out) {
    String text =
        result == null ? "" : session.format(result, Converter.INSPECT).toString().stripTrailing();
    if (!text.isEmpty()) {
      out.println(text);
    }
  }
}
