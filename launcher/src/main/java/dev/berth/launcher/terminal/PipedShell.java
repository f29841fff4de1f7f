package dev.berth.launcher.terminal;

import dev.berth.launcher.session.Outcome;
import dev.berth.launcher.session.Session;
import dev.berth.launcher.text.MarkedText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import org.apache.felix.gogo.runtime.EOFError;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.gogo.runtime.SyntaxError;

/** The shell when its input is not a terminal: no prompt, and each line runs as it arrives. */
public final class PipedShell {
  private PipedShell() {}

  /** Runs to the end of the input, and returns the status of the last command that failed. */
  public static int run(Session session, InputStream input) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(input, new MarkedText()));
    int status = Outcome.DONE;
    for (String source = next(lines); !source.isEmpty(); source = next(lines)) {
      Outcome outcome = session.script("", source, List.of());
      if (outcome.last()) {
        return outcome.status();
      }
      status = outcome.status() == Outcome.DONE ? status : outcome.status();
    }
    return status;
  }

  /** Reads lines until their quotes and brackets close. Empty means the end of the input. */
  private static String next(BufferedReader lines) throws IOException {
    StringBuilder source = new StringBuilder();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (!isUnfinished(source.append(line).toString())) {
        return source + "\n";
      }
      source.append('\n');
    }
    return source.toString();
  }

  private static boolean isUnfinished(String source) {
    try {
      new Parser(source).program();
      return false;
    } catch (SyntaxError e) {
      return e instanceof EOFError;
    }
  }
}
