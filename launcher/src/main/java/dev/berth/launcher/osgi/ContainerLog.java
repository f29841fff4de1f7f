package dev.berth.launcher.osgi;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.log.LogEntry;
import org.osgi.service.log.LogLevel;
import org.osgi.service.log.LogReaderService;
import org.osgi.service.log.Logger;
import org.osgi.service.log.LoggerFactory;
import org.osgi.service.log.admin.LoggerAdmin;

/** Writes to the OSGi log, and copies the entries that matter to standard error. */
final class ContainerLog {
  private static final String OWN = "dev.berth";
  private static final String FLUSH = "dev.berth.launcher.flush";

  private final BundleContext context;
  private final PrintStream err;
  private final Container.Options options;
  private final Semaphore flushed = new Semaphore(0);
  private volatile boolean muted;

  ContainerLog(BundleContext context, PrintStream err, Container.Options options) {
    this.context = context;
    this.err = err;
    this.options = options;
  }

  /** Starts to copy entries, once the log service is running. */
  void listen() {
    LoggerAdmin admin = service(LoggerAdmin.class);
    LogReaderService reader = service(LogReaderService.class);
    if (admin != null && reader != null) {
      LogLevel own = options.debug() ? LogLevel.DEBUG : LogLevel.INFO;
      admin
          .getLoggerContext(null)
          .setLogLevels(Map.of(Logger.ROOT_LOGGER_NAME, LogLevel.WARN, OWN, own));
      reader.addLogListener(this::copy);
    }
  }

  boolean accepts(String logger, Level level) {
    Level least = options.debug() && logger.startsWith(OWN) ? Level.DEBUG : Level.INFO;
    return level != Level.OFF && level.getSeverity() >= least.getSeverity();
  }

  void write(
      @Nullable Bundle source, String name, Level level, String message, @Nullable Throwable e) {
    // The log keeps its entries, and an exception would keep its bundle's class loader.
    String text = message + describe(e);
    Logger logger = logger(source, name);
    if (logger == null) {
      if (level.getSeverity() >= Level.WARNING.getSeverity()) {
        print(LogLevel.WARN, text);
      }
      return;
    }
    switch (level) {
      case ERROR -> logger.error("{}", text);
      case WARNING -> logger.warn("{}", text);
      case INFO -> logger.info("{}", text);
      default -> logger.debug("{}", text);
    }
  }

  /** Waits until the entries so far, which the log delivers on its own thread, are printed. */
  void flush() throws InterruptedException {
    Logger logger = logger(null, FLUSH);
    if (logger != null) {
      logger.audit("the container is stopping");
      var _ = flushed.tryAcquire(1, TimeUnit.SECONDS);
    }
  }

  /** Prints nothing more. */
  void mute() {
    muted = true;
  }

  private void copy(LogEntry entry) {
    String name = entry.getLoggerName();
    if (name.equals(FLUSH)) {
      flushed.release();
    } else if (LogLevel.WARN.implies(entry.getLogLevel())
        || (name.startsWith(OWN) && (options.serving() || options.debug()))) {
      print(entry.getLogLevel(), entry.getMessage() + describe(entry.getException()));
    }
  }

  private void print(LogLevel level, String text) {
    if (!muted) {
      String label = level == LogLevel.WARN ? "warning" : level.name().toLowerCase(Locale.ROOT);
      err.println((options.serving() ? Instant.now() + " " : "") + label + ": " + text);
    }
  }

  private String describe(@Nullable Throwable thrown) {
    if (thrown == null) {
      return "";
    }
    if (!options.debug()) {
      return " (" + thrown + ")";
    }
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return "\n" + trace.toString().stripTrailing();
  }

  private @Nullable Logger logger(@Nullable Bundle source, String name) {
    try {
      LoggerFactory factory = service(LoggerFactory.class);
      boolean resolved = source != null && source.getState() >= Bundle.RESOLVED;
      return factory == null
          ? null
          : factory.getLogger(resolved ? source : context.getBundle(), name, Logger.class);
    } catch (IllegalStateException _) {
      return null; // The framework has stopped.
    }
  }

  private <T> @Nullable T service(Class<T> type) {
    ServiceReference<T> reference = context.getServiceReference(type);
    return reference == null ? null : context.getService(reference);
  }
}
