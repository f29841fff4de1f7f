package dev.berth.console.osgi;

import dev.berth.console.catalog.Catalog;
import dev.berth.console.catalog.Completer;
import dev.berth.console.command.Dispatcher;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.Services;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Job;
import org.apache.felix.service.command.Process;
import org.osgi.annotation.bundle.Header;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

/**
 * Registers each command as a Gogo {@link Function}, which gets its arguments untouched. Gogo's
 * reflection would narrow numbers and turn an unknown flag into a positional argument.
 *
 * <p>The commands need no service to be registered, so {@code doctor} works when the core does not.
 */
@Header(name = Constants.BUNDLE_ACTIVATOR, value = "${@class}")
public final class Activator implements BundleActivator {
  /** The session variable that says whether standard error is a terminal. */
  private static final String TERMINAL = ".berth.terminal";

  /** The session variable for {@link Invocation#finishers()}, which only Berth's shell sets. */
  private static final String FINISHERS = ".berth.finishers";

  @Override
  public void start(BundleContext context) {
    Services services = new BundleServices(context);
    context.registerService(Converter.class, new ResultFormat(), null);
    for (var command : Catalog.all()) {
      register(
          context,
          Catalog.name(command),
          (session, arguments) ->
              Dispatcher.run(command, arguments, invocation(services, session)));
    }
    register(
        context,
        "__complete",
        (session, arguments) -> {
          List<String> words = arguments.stream().map(String::valueOf).toList();
          return new Completer(invocation(services, session)).complete(words);
        });
  }

  private static void register(BundleContext context, String name, Function function) {
    Map<String, String> properties =
        Map.of(CommandProcessor.COMMAND_SCOPE, "mem", CommandProcessor.COMMAND_FUNCTION, name);
    context.registerService(Function.class, function, FrameworkUtil.asDictionary(properties));
  }

  private static Invocation invocation(Services services, CommandSession session) {
    Process process = Process.Utils.current();
    if (process == null) {
      return new Invocation(
          services, session.currentDir(), System.out, System.err, false, new HashSet<>());
    }
    Set<Thread> finishers = standsAlone(process.job()) ? finishers(session) : new HashSet<>();
    boolean terminal = session.get(TERMINAL) instanceof Boolean flag && flag && process.isTty(2);
    return new Invocation(
        services, session.currentDir(), process.out(), process.err(), terminal, finishers);
  }

  /** Ctrl-C must also end a loop around a command, the rest of its pipe, or what runs in front. */
  private static boolean standsAlone(Job job) {
    return job.parent() == null
        && job.processes().size() == 1
        && job.status() == Job.Status.Foreground;
  }

  @SuppressWarnings("unchecked")
  private static Set<Thread> finishers(CommandSession session) {
    return session.get(FINISHERS) instanceof Set<?> threads
        ? (Set<Thread>) threads
        : new HashSet<>();
  }

  @Override
  public void stop(BundleContext context) {}
}
