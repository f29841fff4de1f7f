package dev.berth.it.container;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;

/** Collects Berth's warnings and errors, which without the launcher go to the JDK's logging. */
final class Logbook extends Handler {
  final List<String> lines = new CopyOnWriteArrayList<>();

  private final Logger berth = Logger.getLogger("dev.berth");

  void open() {
    berth.setUseParentHandlers(false);
    berth.addHandler(this);
  }

  void awaitLineWith(String... parts) throws Exception {
    try {
      InContainer.await(
          "a line with " + List.of(parts),
          () -> lines.stream().anyMatch(line -> Stream.of(parts).allMatch(line::contains)));
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + " in " + lines, e);
    }
  }

  @Override
  public void publish(LogRecord record) {
    if (record.getLevel().intValue() >= Level.WARNING.intValue()) {
      lines.add(new SimpleFormatter().formatMessage(record));
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    berth.removeHandler(this);
  }
}
