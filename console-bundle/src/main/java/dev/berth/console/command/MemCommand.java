package dev.berth.console.command;

import java.io.IOException;

/**
 * A command in the scope {@code mem:}.
 *
 * <p>An implementation has a constructor without parameters and picocli's annotations; each run
 * gets a new instance. Its {@code footer} holds examples, each a command line that parses. Every
 * command also takes {@code --json}, {@code --debug} and {@code --help}.
 *
 * <p>A {@link java.nio.file.Path} is resolved against the user's directory, a {@link
 * java.time.Duration} reads {@code 2s} or {@code 500ms}, and {@link SizeConverter} reads sizes. A
 * {@link dev.berth.Pool} or {@link dev.berth.Buffer} is found by its name. The labels {@code
 * DEVICE}, {@code POOL}, {@code STRATEGY} and {@code PLANNER} get completion.
 */
public interface MemCommand {
  /**
   * Does the job, and returns what to show.
   *
   * @throws IOException for a file that is missing or malformed: exit status 2
   * @throws IllegalArgumentException for other bad input: exit status 2
   * @throws InterruptedException when the user gives up
   * @throws RuntimeException when the job fails: exit status 1
   */
  Reply run(Invocation invocation) throws IOException, InterruptedException;
}
