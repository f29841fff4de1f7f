package dev.berth.console.command;

import dev.berth.console.output.ProgressBar;
import dev.berth.console.output.Table;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * The surroundings of one run of a command. They are the user's, who may be attached from another
 * process, so a command never uses {@code System.err} or the process's own directory.
 *
 * @param services the container's services
 * @param directory the user's working directory
 * @param out the user's standard output; a command returns its {@link Reply} instead of printing
 * @param err the user's standard error
 * @param terminal whether standard error is a terminal
 * @param finishers the threads that Ctrl-C removes, interrupts and then waits for, where it would
 *     abandon any other command
 */
public record Invocation(
    Services services,
    Path directory,
    PrintStream out,
    PrintStream err,
    boolean terminal,
    Set<Thread> finishers) {

  /**
   * Returns the highest ranked service of a type.
   *
   * @throws CommandFailure if there is none
   */
  public <T> T service(Class<T> type) {
    List<T> found = services.all(type);
    if (found.isEmpty()) {
      throw CommandFailure.failed(
          "no " + type.getSimpleName() + " is running; `doctor` says which bundle is stopped");
    }
    return found.getFirst();
  }

  /** Writes one line to standard error. */
  public void warn(String message) {
    err.println("warning: " + Table.printable(message));
  }

  /** Opens a progress bar, which is silent unless standard error is a terminal. */
  public ProgressBar progress(String label) {
    return new ProgressBar(terminal ? err : null, label);
  }
}
