package dev.berth.launcher.session;

import static dev.berth.launcher.session.Outcome.BAD_INPUT;
import static dev.berth.launcher.session.Outcome.DONE;
import static dev.berth.launcher.session.Outcome.FAILED;

import dev.berth.launcher.text.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.apache.felix.gogo.runtime.CommandNotFoundException;
import org.apache.felix.gogo.runtime.CommandSessionImpl;
import org.apache.felix.gogo.runtime.SyntaxError;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Job;

/** A session with the Gogo of this process. */
public final class GogoSession implements Session {
  /** Where a name without a scope is looked for. */
  private static final List<String> SCOPES = List.of("mem", "berth", "gogo", "felix", "*");

  /** The place that a failure names when its statement is not from a file. */
  private static final String TYPED = "berth";

  /** The variable that leads from Gogo's session to this one. */
  private static final String SELF = ".berth.session";

  private final CommandProcessor processor;
  private final BooleanSupplier running;
  private final Client client;
  private final Interruption interruption = new Interruption();
  private volatile CommandSession gogo;

  /** Where the running statement stands. */
  private volatile String currentPlace = TYPED;

  /** Replaced along with Gogo's session, whose interrupted jobs may end late. */
  volatile JobStatuses statuses = new JobStatuses();

  /** Opens a session, which ends when {@code running} turns false. */
  public GogoSession(CommandProcessor processor, BooleanSupplier running, Client client) {
    this.processor = processor;
    this.running = running;
    this.client = client;
    gogo = open();
    gogo.currentDir(client.directory());
    gogo.put("SCOPE", String.join(":", SCOPES));
    gogo.put(SELF, this);
    gogo.put(".berth.terminal", client.terminal());
    gogo.put(".berth.finishers", interruption.finishers());
  }

  private CommandSession open() {
    CommandSession session =
        processor.createSession(
            InputStream.nullInputStream(),
            GogoOutput.results(client.out()),
            GogoOutput.errors(client.err(), () -> currentPlace, interruption::isRequested));
    session.setJobListener(statuses);
    return session;
  }

  /** Returns the session that a command runs in. */
  static GogoSession of(CommandSession gogo) {
    if (gogo.get(SELF) instanceof GogoSession session) {
      return session;
    }
    throw new IllegalStateException("this command works only in Berth's own shell");
  }

  @Override
  public Outcome command(List<String> words) {
    String name = words.getFirst();
    CommandNames names = new CommandNames(gogo);
    if (!names.contains(name)) {
      return report(TYPED, BAD_INPUT, names.explainMissing(name));
    }
    // Felix's lb would look for a bundle of that name, and succeed.
    if (name.equals("lb") && words.contains("--json")) {
      return report(
          TYPED, BAD_INPUT, "lb has no --json; `plugins --json` lists what bundles supply");
    }
    return script("", name + " $args", words.subList(1, words.size()));
  }

  @Override
  public Outcome script(String file, String source, List<String> arguments) {
    gogo.put("args", arguments);
    interruption.begin();
    try {
      return run(file, source, client.out());
    } finally {
      interruption.end();
      if (interruption.isRequested() && running.getAsBoolean()) {
        renew();
      }
    }
  }

  /** Runs statements up to a failure that none of them handles, and reports that. */
  Outcome run(String file, String source, PrintStream out) {
    List<Step> steps;
    try {
      steps = Step.split(source);
    } catch (SyntaxError e) {
      return report(place(file, e.line() + 1), BAD_INPUT, String.valueOf(e.getMessage()));
    } catch (StackOverflowError _) {
      return report(file.isEmpty() ? TYPED : file, BAD_INPUT, "the brackets are nested too deeply");
    }
    Outcome outcome = new Outcome(DONE, false);
    String operator = ";";
    for (int i = 0; i < steps.size(); i++) {
      boolean failed = outcome.status() != DONE;
      if (outcome.last() || (failed && !operator.matches("&&|\\|\\|"))) {
        break;
      }
      Step step = steps.get(i);
      if (interruption.isRequested()) {
        return failed ? outcome : interrupted(place(file, step.line()));
      }
      if (failed == operator.equals("||")) {
        outcome = execute(step, place(file, step.line()), hasFallback(steps, i), out);
      }
      operator = step.next();
    }
    return outcome;
  }

  private static boolean hasFallback(List<Step> steps, int index) {
    int last = index;
    while (last + 1 < steps.size() && steps.get(last).next().equals("&&")) {
      last++;
    }
    return steps.get(last).next().equals("||");
  }

  private Outcome execute(Step step, String place, boolean hasFallback, PrintStream out) {
    String outerPlace = currentPlace;
    try {
      currentPlace = place;
      var _ = statuses.take();
      var _ = statuses.takePipeFailure();
      Object result = gogo.execute(step.source());
      int status = statuses.take();
      SessionCommands.print(gogo, step.shown() ? result : null, out);
      Throwable printed = statuses.takePipeFailure();
      if (printed != null) {
        return interruption.isRequested() ? interrupted(place) : outcome(statusOf(printed));
      }
      // A status without an exception, as from a grep that finds nothing, may be an answer.
      return status == DONE || hasFallback
          ? outcome(status)
          : report(place, status, "`" + step.typed() + "` failed with status " + status);
    } catch (SessionCommands.Exit exit) {
      return new Outcome(exit.status, true);
    } catch (SessionCommands.Reported failure) {
      return outcome(failure.getAsInt());
    } catch (CommandNotFoundException e) {
      return report(place, BAD_INPUT, new CommandNames(gogo).explainMissing(e.getCommand()));
    } catch (Exception e) {
      Throwable cause = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
      if (interruption.isRequested() || !running.getAsBoolean()) {
        return interrupted(place);
      }
      if (client.debug() && !(cause instanceof IntSupplier)) {
        cause.printStackTrace(client.err());
      }
      return report(place, statusOf(cause), Causes.of(cause));
    } finally {
      currentPlace = outerPlace;
    }
  }

  private static int statusOf(Throwable failure) {
    return switch (failure) {
      case IntSupplier status -> status.getAsInt();
      case IllegalArgumentException _, IOException _, SyntaxError _ -> BAD_INPUT;
      default -> FAILED;
    };
  }

  private static String place(String file, int line) {
    return file.isEmpty() ? TYPED : file + ":" + line;
  }

  /** A script that another has sourced leaves the report to that one. */
  private Outcome interrupted(String place) {
    return Job.Utils.current() == null ? report(place, FAILED, "interrupted") : outcome(FAILED);
  }

  private Outcome report(String place, int status, String message) {
    String line = place + ": " + message;
    client.err().println(line.replaceAll("\\p{Cntrl}+", " "));
    return outcome(status);
  }

  private Outcome outcome(int status) {
    return new Outcome(status, !running.getAsBoolean());
  }

  /**
   * Ends the interrupted jobs by closing their session. A new one is due anyway: an interrupted
   * thread that prints closes Gogo's channels for good.
   */
  private void renew() {
    CommandSession old = gogo;
    statuses = new JobStatuses();
    CommandSession fresh = open();
    fresh.currentDir(old.currentDir());
    ((CommandSessionImpl) old).getVariables().forEach(fresh::put);
    gogo = fresh;
    old.close();
  }

  /** A scope completes the arguments of its commands with a command called {@code __complete}. */
  @Override
  public List<String> complete(List<String> words) {
    String name = words.getFirst();
    CommandNames names = new CommandNames(gogo);
    if (words.size() == 1) {
      return names.like(name);
    }
    for (String scope : SCOPES) {
      String plain = name.replace(scope + ":", "");
      if (names.contains(scope + ":" + plain)
          && gogo.get(scope + ":__complete") instanceof Function completer) {
        List<Object> line = new ArrayList<>(words);
        line.set(0, plain);
        try {
          return ((List<?>) completer.execute(gogo, line)).stream().map(String::valueOf).toList();
        } catch (Exception _) {
          return List.of(); // The command itself will say what is wrong.
        }
      }
    }
    return List.of();
  }

  @Override
  public boolean interrupt() {
    return interruption.request();
  }

  @Override
  public void close() {
    gogo.close();
  }
}
