package dev.berth.launcher.session;

import java.util.ArrayList;
import java.util.List;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.gogo.runtime.Parser.Executable;
import org.apache.felix.gogo.runtime.Parser.Operator;
import org.apache.felix.gogo.runtime.Parser.Pipeline;
import org.apache.felix.gogo.runtime.Parser.Statement;
import org.apache.felix.gogo.runtime.Token;

/**
 * One top-level statement or pipeline of a script. Gogo would show only a program's last result and
 * run on after some failures, so a script is fed to it a step at a time.
 *
 * @param line where it starts, from 1
 * @param typed its first line, as it was typed
 * @param source what Gogo is to run
 * @param shown whether its result is printed, which that of an assignment is not
 * @param next the operator that follows: {@code &&}, {@code ||}, {@code ;} and so on
 */
record Step(int line, String typed, String source, boolean shown, String next) {
  /** The command that runs a closure and prints its result. */
  static final String SHOW = "__show";

  /** Splits a script, all of which is parsed before any of it runs. */
  static List<Step> split(String script) {
    List<Executable> parts = new Parser(script).program().tokens();
    List<Step> steps = new ArrayList<>();
    int line = 1;
    int counted = 0;
    for (int i = 0; i < parts.size(); i++) {
      List<Executable> stages =
          parts.get(i) instanceof Pipeline pipeline ? pipeline.tokens() : List.of(parts.get(i));
      if (!(stages.getFirst() instanceof Statement first)
          || !(stages.getLast() instanceof Statement last)
          || first.tokens().isEmpty()) {
        continue;
      }
      int start = first.tokens().getFirst().start();
      line += (int) script.substring(counted, start).chars().filter(c -> c == '\n').count();
      counted = start;

      Token operator = i + 1 < parts.size() && parts.get(i + 1) instanceof Operator o ? o : null;
      String next = operator == null ? ";" : operator.toString();
      int end = operator == null ? script.length() : operator.start();
      String source = showBeforeRedirection(script, start, end, last);
      boolean assigns = last.tokens().size() > 1 && Token.eq("=", last.tokens().get(1));
      String typed = script.substring(start, end).lines().findFirst().orElse("").strip();
      steps.add(new Step(line, typed, next.equals("&") ? source + " &" : source, !assigns, next));
    }
    return steps;
  }

  /** Gogo redirects what a command prints but not what it returns, which is most output. */
  private static String showBeforeRedirection(String script, int start, int end, Statement last) {
    List<Token> words = last.tokens();
    List<Token> redirections = last.redirections();
    if (words.isEmpty()
        || redirections.isEmpty()
        || !redirections.getFirst().toString().matches("[1&]?>>?")
        || redirections.getFirst().start() < words.getLast().start()) {
      return script.substring(start, end);
    }
    int command = words.getFirst().start();
    int redirection = redirections.getFirst().start();
    return script.substring(start, command)
        + (SHOW + " { " + script.substring(command, redirection) + " } ")
        + script.substring(redirection, end);
  }
}
