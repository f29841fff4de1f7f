package dev.berth.launcher.session;

import java.io.IOException;
import java.util.List;

/**
 * One user's conversation with a container, in this process or another.
 *
 * <p>Results and errors go to the user's {@link Client}. One thread calls a session; only {@link
 * #interrupt} may come from another. An {@link IOException} means that the container is gone.
 */
public interface Session extends AutoCloseable {
  /** Runs one command. Its words are passed on as they are, with no quoting or expansion. */
  Outcome command(List<String> words) throws IOException;

  /**
   * Runs Gogo source until a statement fails.
   *
   * @param file the name that errors give with their line, or empty for typed text
   * @param arguments the values of {@code $1}, {@code $2} and so on
   */
  Outcome script(String file, String source, List<String> arguments) throws IOException;

  /** Returns what the last of a command's words, which may be empty, could become. */
  List<String> complete(List<String> words) throws IOException;

  /** Asks the running command to give up. Returns false if it is known that none is running. */
  boolean interrupt();

  @Override
  void close() throws IOException;
}
