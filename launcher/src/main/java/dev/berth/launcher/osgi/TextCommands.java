package dev.berth.launcher.osgi;

import dev.berth.launcher.text.Causes;
import java.util.stream.Stream;
import org.apache.felix.gogo.jline.Posix;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Process;

/**
 * Gogo's {@code cat}, {@code grep} and the like, made to throw their errors. Gogo's own would print
 * them without the script's line, and let a closure run on. It is public for Gogo's reflection.
 */
public final class TextCommands extends Posix {
  TextCommands(CommandProcessor processor) {
    super(processor);
  }

  @Override
  public void _main(CommandSession session, String[] words) {
    String name = words[0];
    Process process = Process.Utils.current();
    try {
      run(session, process, name.equals("grep") ? withoutColour(words) : words);
    } catch (HelpException help) {
      process.err().println(help.getMessage());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(describe(name, e), e);
    } catch (Exception e) {
      throw new IllegalStateException(describe(name, e), e);
    }
  }

  /** Gogo takes any output that it has not redirected itself for a terminal, and colours it. */
  private static String[] withoutColour(String[] words) {
    return Stream.concat(Stream.of(words[0], "--color=never"), Stream.of(words).skip(1))
        .toArray(String[]::new);
  }

  private static String describe(String command, Exception failure) {
    String cause = Causes.of(failure);
    return cause.startsWith(command + ": ") ? cause : command + ": " + cause;
  }
}
