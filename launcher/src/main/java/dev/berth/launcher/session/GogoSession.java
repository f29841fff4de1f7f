package dev.berth.launcher.session;

import static dev.berth.launcher.session.Outcome.BAD_INPUT;
import static dev.berth.launcher.session.Outcome.DONE;
import static dev.berth.launcher.session.Outcome.FAILED;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.apache.felix.gogo.runtime.Closure;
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

  private final CommandProcessor processor;
  private final BooleanSupplier running;
  private final Client client;
  private volatile CommandSession gogo;
  private volatile boolean interrupted;

  /** The status of the last job: Gogo's own commands print their errors and set this. */
  private volatile int jobStatus;

  /** Opens a session, which ends when {@code running} turns false. */
  public GogoSession(CommandProcessor processor, BooleanSupplier running, Client client) {
    this.processor = processor;
    this.running = running;
    this.client = client;
    gogo = open();
    gogo.currentDir(client.directory());
    gogo.put("SCOPE", String.join(":", SCOPES));
    gogo.put(".berth.terminal", client.terminal());
  }

  private CommandSession open() {
    CommandSession session =
        processor.createSession(
            InputStream.nullInputStream(), keptOpen(client.out()), keptOpen(client.err()));
    session.setJobListener(
        (job, _, status) -> {
          if (status == Job.Status.Done && job.parent() == null && job.result() != null) {
            jobStatus = job.result().error();
          }
        });
    return session;
  }

  @Override
  public Outcome command(List<String> words) {
    String name = words.getFirst();
    CommandNames names = new CommandNames(gogo);
    if (!names.contains(name)) {
      return report("", BAD_INPUT, names.explainMissing(name));
    }
    return script("", name + " $args", words.subList(1, words.size()));
  }

  @Override
  public Outcome script(String file, String source, List<String> arguments) {
    List<Step> steps;
    try {
      steps = Step.split(source);
    } catch (SyntaxError e) {
      return report(place(file, e.line() + 1), BAD_INPUT, String.valueOf(e.getMessage()));
    } catch (StackOverflowError _) {
      return report(file, BAD_INPUT, "the brackets are nested too deeply");
    }
    interrupted = false;
    gogo.put("args", arguments);
    Outcome outcome = new Outcome(DONE, false);
    String operator = ";";
    for (Step step : steps) {
      boolean failed = outcome.status() != DONE;
      if (outcome.last() || interrupted || (failed && !operator.matches("&&|\\|\\|"))) {
        break;
      }
      if (failed == operator.equals("||")) {
        outcome = run(step, place(file, step.line()));
      }
      operator = step.next();
    }
    if (interrupted) {
      renew();
    }
    return outcome;
  }

  private Outcome run(Step step, String place) {
    try {
      jobStatus = DONE;
      Object result = gogo.execute(step.source());
      SessionCommands.print(gogo, step.shown() ? result : null, client.out());
      // Gogo has printed the failure of an early stage of a pipe, but calls the pipe a success.
      if (gogo.put(Closure.PIPE_EXCEPTION, null) instanceof Exception pipe) {
        return outcome(statusOf(pipe.getSuppressed()[0]));
      }
      return outcome(jobStatus);
    } catch (SessionCommands.Exit exit) {
      return new Outcome(exit.status, true);
    } catch (CommandNotFoundException e) {
      return report(place, BAD_INPUT, new CommandNames(gogo).explainMissing(e.getCommand()));
    } catch (Exception e) {
      Throwable cause = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
      if (interrupted || !running.getAsBoolean()) {
        return report(place, FAILED, "interrupted");
      }
      if (client.debug() && !(cause instanceof IntSupplier)) {
        cause.printStackTrace(client.err());
      }
      String message = cause.getMessage();
      return report(place, statusOf(cause), message == null ? cause.toString() : message);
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
    return file.isEmpty() ? "" : file + ":" + line;
  }

  private Outcome report(String place, int status, String message) {
    String line = (place.isEmpty() ? "berth" : place) + ": " + message;
    client.err().println(line.replaceAll("\\p{Cntrl}+", " "));
    return outcome(status);
  }

  private Outcome outcome(int status) {
    return new Outcome(status, !running.getAsBoolean());
  }

  /** An interrupted thread that prints closes Gogo's channels for good, so take new ones. */
  private void renew() {
    CommandSession old = gogo;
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
  public void interrupt() {
    interrupted = true;
    Job job = gogo.foregroundJob();
    if (job != null) {
      job.interrupt();
    }
  }

  @Override
  public void close() {
    gogo.close();
  }

  private static OutputStream keptOpen(PrintStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        stream.write(bytes, offset, length);
      }

      @Override
      public void close() {}
    };
  }
}
