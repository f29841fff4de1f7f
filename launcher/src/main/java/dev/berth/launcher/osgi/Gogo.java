package dev.berth.launcher.osgi;

import dev.berth.launcher.session.SessionCommands;
import java.util.List;
import org.apache.felix.gogo.jline.Builtin;
import org.apache.felix.gogo.jline.Converters;
import org.apache.felix.gogo.jline.Procedural;
import org.apache.felix.gogo.runtime.activator.Activator;
import org.apache.felix.service.command.CommandProcessor;
import org.osgi.framework.BundleContext;

/**
 * The Gogo runtime and its shell's commands, as a part of the system bundle.
 *
 * <p>There, no update or refresh can end the session that asked for it. And the shell's own bundle
 * would open a terminal and read standard input as it starts, whether or not anyone is typing.
 */
final class Gogo extends Activator {
  @Override
  public void start(BundleContext context) throws Exception {
    super.start(context);
    processor.addConverter(new Converters(context));
    add(new Builtin(), "format", "getopt", "new", "set", "tac", "type", "jobs", "fg", "bg");
    add(new Procedural(), "each", "if", "not", "throw", "try", "until", "while", "break");
    add(new Procedural(), "continue");
    TextCommands text = new TextCommands(processor);
    add(text, "cat", "echo", "grep", "sort", "sleep", "cd", "pwd", "head", "tail", "wc", "date");
    processor.addCommand("context", context, BundleContext.class);
    processor.addCommand("system", System.class);
    for (var commands : List.of(SessionCommands.all(), new BundleCommands(context).all())) {
      commands.forEach((name, function) -> processor.addCommand("berth", function, name));
    }
  }

  private void add(Object target, String... names) {
    for (String name : names) {
      processor.addCommand("gogo", target, name);
    }
  }

  CommandProcessor processor() {
    return processor;
  }
}
