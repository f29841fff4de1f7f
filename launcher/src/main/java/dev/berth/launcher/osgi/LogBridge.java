package dev.berth.launcher.osgi;

import java.text.MessageFormat;
import java.util.Objects;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** Hands whatever is written to a {@link System.Logger} to the container's log. */
public final class LogBridge extends System.LoggerFinder {
  private volatile @Nullable ContainerLog log;

  /** Sends all later messages to a log. */
  static void connect(ContainerLog log) {
    if (getLoggerFinder() instanceof LogBridge bridge) {
      bridge.log = log;
    }
  }

  @Override
  public System.Logger getLogger(String name, Module module) {
    return new Forwarder(name);
  }

  private final class Forwarder implements System.Logger {
    private final String name;

    Forwarder(String name) {
      this.name = name;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean isLoggable(Level level) {
      ContainerLog target = log;
      return target != null && target.accepts(name, level);
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable thrown) {
      ContainerLog target = log;
      if (target != null && target.accepts(name, level)) {
        target.write(caller(), name, level, message, thrown);
      }
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
      if (isLoggable(level)) {
        boolean plain = values == null || values.length == 0;
        log(level, bundle, plain ? format : MessageFormat.format(format, values), (Throwable) null);
      }
    }
  }

  private static @Nullable Bundle caller() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .map(frame -> FrameworkUtil.getBundle(frame.getDeclaringClass()))
                    .filter(Objects::nonNull)
                    .findFirst())
        .orElse(null);
  }
}
