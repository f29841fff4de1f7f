package dev.berth.console.command;

import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Json;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs a command from its arguments. */
public final class Dispatcher {
  private Dispatcher() {}

  /**
   * Parses and runs a command.
   *
   * @param arguments words, or the objects that the shell put in their place
   * @return the object for the shell to print or keep
   * @throws CommandFailure for whatever went wrong
   */
  public static Object run(
      Class<? extends MemCommand> command, List<?> arguments, Invocation invocation) {
    Operands operands = new Operands(invocation);
    List<String> words = arguments.stream().map(operands::word).toList();
    try {
      CommandLine syntax =
          Syntax.of(command, invocation.directory())
              .registerConverter(Buffer.class, operands::buffer)
              .registerConverter(Pool.class, operands::pool);
      return execute(syntax, words, invocation);
    } catch (ParameterException e) {
      throw e.getCause() instanceof CommandFailure failure
          ? failure
          : CommandFailure.badInput(Syntax.explain(e));
    } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError e) {
      if (words.contains(Syntax.DEBUG) && !(e instanceof CommandFailure)) {
        e.printStackTrace(invocation.err());
      }
      throw CommandFailure.of(e);
    }
  }

  private static Object execute(CommandLine syntax, List<String> words, Invocation invocation)
      throws IOException, InterruptedException {
    ParseResult parsed = syntax.parseArgs(words.toArray(String[]::new));
    boolean json = parsed.hasMatchedOption(Syntax.JSON);
    while (parsed.hasSubcommand()) {
      parsed = parsed.subcommand();
      json |= parsed.hasMatchedOption(Syntax.JSON);
    }
    CommandLine chosen = parsed.commandSpec().commandLine();
    if (parsed.isUsageHelpRequested()) {
      String help = Syntax.help(chosen);
      return json ? Json.of(Fields.of("help", help)) : help;
    }

    Reply reply = chosen.<MemCommand>getCommand().run(invocation);
    String text = json ? Json.of(reply.data()) : reply.text();
    if (reply.failure() != null) {
      if (!text.isEmpty()) {
        invocation.out().println(text);
      }
      throw CommandFailure.failed(reply.failure());
    }
    return json || reply.value() == null ? new Shown(reply.data(), text) : reply.value();
  }
}
