package dev.berth.admin;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceProvider;
import dev.berth.spi.PoolStrategy;
import dev.berth.spi.RefCountListener;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** What a listing shows of a plugin. Immutable; it keeps no plugin loaded. */
@ProviderType
public interface PluginInfo {
  /** Returns which interface it implements. */
  Kind kind();

  /** Returns the device's or strategy's name, the provider's kind, or the listener's class. */
  String name();

  /** Returns its description; for a provider, its diagnosis. */
  String description();

  /** Returns the bundle or module that it comes from. */
  String origin();

  /** Returns its ranking. */
  int ranking();

  /** Returns false if it is outranked or drained. */
  boolean isInUse();

  /** Returns a line on each option of a strategy, by key. */
  Map<String, String> options();

  /** The interfaces that the core takes plugins by. */
  enum Kind {
    /** A {@link Device}. */
    DEVICE,
    /** A {@link DeviceProvider}. */
    PROVIDER,
    /** A {@link PoolStrategy}. */
    STRATEGY,
    /** A {@link RefCountListener}. */
    LISTENER
  }
}
