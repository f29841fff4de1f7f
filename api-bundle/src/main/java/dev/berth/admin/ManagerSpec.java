package dev.berth.admin;

import dev.berth.BerthException;
import dev.berth.MemoryManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.ServiceLoader;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The settings of a manager over chosen plugins, for tools and tests. Immutable: each method with a
 * parameter returns a changed copy, and throws {@link IllegalArgumentException} for a negative
 * size, or a time outside 0 to 24 hours.
 *
 * {@snippet :
 * MemoryManager memory = ManagerSpec.empty().with(new MyDevice()).with(new MyStrategy()).open();
 * }
 */
public final class ManagerSpec {
  private final boolean discovers;
  private final List<Object> plugins;
  private final Duration gracePeriod;
  private final Duration hangTimeout;
  private final OptionalLong hostBudget;

  private ManagerSpec(
      boolean discovers,
      List<Object> plugins,
      Duration gracePeriod,
      Duration hangTimeout,
      OptionalLong hostBudget) {
    this.discovers = discovers;
    this.plugins = plugins;
    this.gracePeriod = gracePeriod;
    this.hangTimeout = hangTimeout;
    this.hostBudget = hostBudget;
  }

  /** Starts without any plugin. */
  public static ManagerSpec empty() {
    return defaults(false);
  }

  /** Starts with the plugins that {@link ServiceLoader} finds, behind any that are added. */
  public static ManagerSpec discovering() {
    return defaults(true);
  }

  private static ManagerSpec defaults(boolean discovers) {
    return new ManagerSpec(
        discovers, List.of(), Duration.ofSeconds(2), Duration.ofSeconds(10), OptionalLong.empty());
  }

  /** Adds a plugin of any kind that {@link Admin#register} takes. */
  public ManagerSpec with(Object plugin) {
    List<Object> more = new ArrayList<>(plugins);
    more.add(plugin);
    return new ManagerSpec(discovers, List.copyOf(more), gracePeriod, hangTimeout, hostBudget);
  }

  /** Sets how long a pool waits for a device or strategy that has left; 2 s by default. */
  public ManagerSpec gracePeriod(Duration period) {
    return new ManagerSpec(
        discovers, plugins, withinADay("grace period", period), hangTimeout, hostBudget);
  }

  /** Returns how long a pool waits for a device or strategy that has left. */
  public Duration gracePeriod() {
    return gracePeriod;
  }

  /** Sets how long a call to a plugin may take before it is logged as hung; 10 s by default. */
  public ManagerSpec hangTimeout(Duration timeout) {
    return new ManagerSpec(
        discovers, plugins, gracePeriod, withinADay("hang timeout", timeout), hostBudget);
  }

  /** Returns how long a call to a plugin may take before it is logged as hung. */
  public Duration hangTimeout() {
    return hangTimeout;
  }

  /**
   * Sets the host memory that CPU pools and spilled buffers share. By default it is the system
   * property {@code dev.berth.host.budget}, or else what the machine and the cgroup leave beside
   * the Java heap.
   */
  public ManagerSpec hostBudget(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("The host budget is " + bytes + ", but must be 0 or more");
    }
    return new ManagerSpec(discovers, plugins, gracePeriod, hangTimeout, OptionalLong.of(bytes));
  }

  /** Returns the host budget, if one was set. */
  public OptionalLong hostBudget() {
    return hostBudget;
  }

  /** Returns whether {@link ServiceLoader} is asked for plugins. */
  public boolean discovers() {
    return discovers;
  }

  /** Returns the plugins that were added. */
  public List<Object> plugins() {
    return plugins;
  }

  /**
   * Opens the manager, which the caller closes. In OSGi, use {@link Admin#isolate} instead.
   *
   * @throws BerthException if {@code berth-core} is on neither the class path nor the module path
   */
  public MemoryManager open() {
    return ServiceLoader.load(Provider.class, ManagerSpec.class.getClassLoader())
        .findFirst()
        .or(() -> ServiceLoader.load(Provider.class).findFirst())
        .orElseThrow(
            () ->
                new BerthException(
                    "No MemoryManager found. Put berth-core on the class path or module path; in"
                        + " OSGi, call Admin.isolate instead."))
        .open(this);
  }

  private static Duration withinADay(String what, Duration time) {
    if (time.isNegative() || time.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(
          "The " + what + " is " + time + ", but must be from 0 to 24 hours");
    }
    return time;
  }

  /** How {@link #open()} finds the implementation. Applications have no use for it. */
  @ProviderType
  public interface Provider {
    /** Opens a manager with these settings. */
    MemoryManager open(ManagerSpec spec);
  }
}
