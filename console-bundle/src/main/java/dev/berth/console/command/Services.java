package dev.berth.console.command;

import java.util.List;

/** The container's services, as commands see them. */
public interface Services {
  /** Returns the services of a type that are registered now, the highest ranked first. */
  <T> List<T> all(Class<T> type);

  /** Returns where one of the services of a type comes from. */
  default <T> Origin origin(Class<T> type, T service) {
    return new Origin("", 0);
  }

  /** A service's bundle and ranking. */
  record Origin(String bundle, int ranking) {}

  /** Describes each bundle that is installed but not running, with the reason where it is known. */
  List<String> stoppedBundles();
}
