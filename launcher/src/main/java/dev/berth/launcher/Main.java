package dev.berth.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.launcher.osgi.Container;
import dev.berth.launcher.remote.RemoteSession;
import dev.berth.launcher.remote.Server;
import dev.berth.launcher.session.Client;
import dev.berth.launcher.session.Outcome;
import dev.berth.launcher.session.Session;
import dev.berth.launcher.terminal.InteractiveShell;
import dev.berth.launcher.terminal.PipedShell;
import dev.berth.launcher.text.ScriptFile;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.utils.Signals;

/**
 * Runs one of the forms in {@link Arguments#USAGE}. The start script sets {@code berth.home}, and
 * {@code berth.terminal} when standard error is a terminal, which Java cannot tell.
 */
public final class Main {
  private static final System.Logger LOG = System.getLogger(Main.class.getName());

  /** What shells report for a process that Ctrl-C ended. */
  private static final int INTERRUPTED = 130;

  private final Arguments arguments;
  private final Client client;

  private interface Job {
    int run(Session session) throws IOException;
  }

  private Main(Arguments arguments, PrintStream out, PrintStream err) {
    this.arguments = arguments;
    boolean debug = arguments.debug || arguments.words.contains("--debug");
    client =
        new Client(
            Path.of("").toAbsolutePath(), out, err, Boolean.getBoolean("berth.terminal"), debug);
  }

  /** Runs a command line, and exits with its status. */
  public static void main(String[] args) throws InterruptedException {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    PrintStream err = System.err;
    // Standard output is for results: what a bundle prints on its own must not mix with JSON.
    System.setOut(err);
    // Otherwise picocli loads java.sql and java.time for converters that no command uses.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    int status;
    try {
      status = new Main(Arguments.parse(args), out, err).run();
    } catch (IllegalArgumentException e) {
      err.println("berth: " + e.getMessage());
      status = Outcome.BAD_INPUT;
    } catch (IOException e) {
      err.println("berth: " + e.getMessage());
      status = Outcome.FAILED;
    }
    System.exit(status);
  }

  private int run() throws IOException, InterruptedException {
    if (arguments.version) {
      client.out().println("Berth " + Main.class.getPackage().getImplementationVersion());
      return Outcome.DONE;
    }
    if (arguments.socket != null && !arguments.help) {
      return serve(arguments.socket);
    }
    Job job = job();
    if (arguments.attach != null) {
      try (Session session = RemoteSession.attach(arguments.attach, client)) {
        return job.run(session);
      }
    }
    try (Container container = start(false);
        Session session = container.openSession(client)) {
      return job.run(session);
    }
  }

  private Job job() {
    List<String> words = arguments.words;
    String line = arguments.line;
    if (arguments.help && (words.isEmpty() || arguments.serves())) {
      client.out().println(Arguments.USAGE);
      return session -> session.command(List.of("help")).status();
    }
    if (line != null) {
      return interruptible(session -> session.script("", line, words).status());
    }
    if (arguments.namesScript()) {
      String source = read(Path.of(words.getFirst()));
      return interruptible(
          session ->
              session.script(words.getFirst(), source, words.subList(1, words.size())).status());
    }
    if (!words.isEmpty()) {
      return interruptible(session -> session.command(arguments.command()).status());
    }
    if (Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent()) {
      return session -> new InteractiveShell(session).run();
    }
    InputStream input = System.in;
    return session -> PipedShell.run(session, input);
  }

  /** Lets Ctrl-C reach the job as it does in the shell. A second one ends the process. */
  private static Job interruptible(Job job) {
    return session -> {
      AtomicBoolean signalled = new AtomicBoolean();
      Signals.register(
          "INT",
          () -> {
            if (signalled.getAndSet(true) || !session.interrupt()) {
              System.exit(INTERRUPTED);
            }
          });
      int status = job.run(session);
      return signalled.get() ? INTERRUPTED : status;
    };
  }

  private static String read(Path script) {
    try {
      return ScriptFile.read(script);
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private int serve(Path socket) throws IOException, InterruptedException {
    try (Container container = start(true)) {
      // Left to the JVM, these signals would end a clean stop with a status that means failure.
      for (String signal : List.of("TERM", "INT", "HUP")) {
        Signals.register(signal, container::close);
      }
      try (Server _ = Server.listen(socket, container::openSession)) {
        LOG.log(Level.INFO, "serving on " + socket);
        container.awaitStop();
      }
    }
    return Outcome.DONE;
  }

  private Container start(boolean serving) throws IOException, InterruptedException {
    Path home = Path.of(System.getProperty("berth.home", "")).toAbsolutePath();
    return Container.start(home, new Container.Options(serving, client.debug()), client.err());
  }
}
