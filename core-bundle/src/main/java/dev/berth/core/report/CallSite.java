package dev.berth.core.report;

import java.util.List;
import java.util.stream.Collectors;

/** Where the application called the core. A walk takes microseconds, so it is for rare paths. */
public final class CallSite {
  private static final int DEPTH = 12;

  /** The core, and the libraries that allocate on their caller's behalf. */
  private static final List<String> GO_BETWEENS =
      List.of(
          "java.",
          "dev.berth.core.",
          "dev.berth.planned.",
          "dev.berth.arrow.",
          "org.apache.arrow.");

  private CallSite() {}

  /** Returns the caller's file and line, such as {@code Trainer.java:88}. */
  public static String line() {
    return frames(1).stream()
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .findFirst()
        .orElse("unknown caller");
  }

  /** Returns the innermost frames of the caller, each on an indented line of its own. */
  public static String stack() {
    return frames(DEPTH).stream()
        .map(frame -> "\n\tat " + frame.toStackTraceElement())
        .collect(Collectors.joining());
  }

  private static List<StackWalker.StackFrame> frames(int depth) {
    return StackWalker.getInstance()
        .walk(frames -> frames.dropWhile(CallSite::isInternal).limit(depth).toList());
  }

  private static boolean isInternal(StackWalker.StackFrame frame) {
    return GO_BETWEENS.stream().anyMatch(frame.getClassName()::startsWith);
  }
}
