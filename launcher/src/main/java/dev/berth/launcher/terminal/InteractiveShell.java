package dev.berth.launcher.terminal;

import dev.berth.launcher.session.Outcome;
import dev.berth.launcher.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.felix.gogo.jline.Parser;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** A prompt with editing, history and completion, for a local session or an attached one. */
public final class InteractiveShell {
  private static final String GREETING =
      "Berth. `help` lists the commands, Tab completes them, and Ctrl-D leaves.";

  private final Session session;

  /** Creates a shell over a session, which stays the caller's. */
  public InteractiveShell(Session session) {
    this.session = session;
  }

  /** Runs until the user leaves, and returns the exit status. */
  public int run() throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().system(true).dumb(true).build()) {
      terminal.handle(Terminal.Signal.INT, _ -> session.interrupt());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(new Parser())
              .completer((_, line, candidates) -> candidates.addAll(complete(line)))
              .variable(
                  LineReader.HISTORY_FILE,
                  Path.of(
                      System.getenv().getOrDefault("HOME", System.getProperty("user.home")),
                      ".berth_history"))
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  ...> ")
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .option(LineReader.Option.INSERT_TAB, false)
              .build();
      reader.printAbove(GREETING);
      return converse(reader);
    }
  }

  private int converse(LineReader reader) throws IOException {
    while (true) {
      try {
        Outcome outcome = session.script("", reader.readLine("berth> "), List.of());
        if (outcome.last()) {
          return outcome.status();
        }
      } catch (UserInterruptException _) {
        // Ctrl-C at the prompt drops the line.
      } catch (EndOfFileException _) {
        return Outcome.DONE;
      }
    }
  }

  private List<Candidate> complete(ParsedLine line) {
    List<String> words = new ArrayList<>(line.words().subList(0, line.wordIndex()));
    words.add(line.word().substring(0, Math.min(line.wordCursor(), line.word().length())));
    boolean assignment = words.size() > 2 && words.get(1).equals("=");
    try {
      return session.complete(words.subList(assignment ? 2 : 0, words.size())).stream()
          .map(word -> new Candidate(word, word, null, null, null, null, !word.endsWith("/")))
          .toList();
    } catch (IOException _) {
      return List.of(); // The next command reports that the container is gone.
    }
  }
}
