package dev.berth.stress.device;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Takes over the core's log while faults are injected. The core logs what it cannot throw, so an
 * exception named there that is not an injected fault is a bug. Thread-safe.
 */
public final class Warnings extends Handler implements AutoCloseable {
  private final Logger log = Logger.getLogger("dev.berth");
  private final List<String> unexplained = new CopyOnWriteArrayList<>();

  /** Listens until it is closed. */
  public Warnings() {
    log.setUseParentHandlers(false);
    log.addHandler(this);
  }

  /** Returns the logged failures that no injected fault explains. */
  public List<String> unexplained() {
    return List.copyOf(unexplained);
  }

  @Override
  public void publish(LogRecord record) {
    String message = record.getMessage();
    boolean failure = message.contains("java.lang.") || message.contains("could not move");
    if (failure && !Faults.isNamedIn(message)) {
      unexplained.add("The core logged: " + message);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    log.removeHandler(this);
    log.setUseParentHandlers(true);
  }
}
