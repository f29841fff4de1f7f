package dev.berth.core.report;

/** The core's log. It takes text only: a logged exception would keep its plugin's classes alive. */
public final class Log {
  private static final String NAME = "dev.berth";

  private Log() {}

  /** Logs something that an operator may like to know. */
  public static void debug(String message) {
    System.getLogger(NAME).log(System.Logger.Level.DEBUG, message);
  }

  /** Logs something that an operator should look into. */
  public static void warn(String message) {
    System.getLogger(NAME).log(System.Logger.Level.WARNING, message);
  }

  /** Calls a listener; what it throws is logged, and stops nothing. */
  public static void shield(Object listener, Runnable call) {
    try {
      call.run();
    } catch (RuntimeException | LinkageError | AssertionError e) {
      listenerThrew(listener, e);
    }
  }

  /** Logs what a listener threw. */
  public static void listenerThrew(Object listener, Throwable failure) {
    warn("Listener " + listener.getClass().getName() + " threw " + failure);
  }
}
