package dev.berth.admin;

import dev.berth.AllocatorStats;
import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.MemoryManager;
import dev.berth.MoveReport;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Registration;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceProvider;
import dev.berth.spi.PoolStrategy;
import dev.berth.spi.RefCountListener;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An operator's view of a manager. In OSGi it is a service; elsewhere, use {@link #of}.
 *
 * <p>It needs no closing, and any thread may call any method. A negative size is an {@link
 * IllegalArgumentException}. So is an unknown pool, allocator or device, and the message lists the
 * known ones. Allocators that share a path are addressed together.
 */
@ProviderType
public interface Admin {
  /**
   * Returns the operator's view of a manager.
   *
   * @throws IllegalArgumentException if the manager offers none
   */
  static Admin of(MemoryManager manager) {
    return manager
        .capability(Admin.class)
        .orElseThrow(() -> new IllegalArgumentException(manager + " offers no Admin"));
  }

  /** Returns every registered plugin, outranked ones too. */
  List<PluginInfo> plugins();

  /**
   * Adds a {@link Device}, {@link DeviceProvider}, {@link PoolStrategy} or {@link RefCountListener}
   * until the result is closed. Of the plugins with one name the highest ranking wins, and of
   * equals the oldest.
   *
   * @param origin the bundle or module to name in listings and errors
   * @throws IllegalArgumentException if the object is none of these
   * @throws dev.berth.BerthException if the plugin fails to describe itself, or its name is bad
   * @throws IllegalStateException if the manager is closed
   */
  Registration register(Object plugin, int ranking, String origin);

  /** Returns the live buffers of all pools, closed ones too, but not those of confined pools. */
  List<BufferInfo> buffers();

  /**
   * Returns a handle to the live buffer with that {@link BufferInfo#id()}. It shares the owner's
   * count and adds none. Takes time in proportion to the number of buffers.
   */
  Optional<Buffer> buffer(String pool, long id);

  /** Returns the figures of every pool and allocator, parents before their children. */
  List<AllocatorStats> allocators();

  /**
   * Creates a pool whose devices and strategy may come later, or changes the open pool of that
   * name. No buffer is freed; a change of device, strategy or option moves them in the background.
   * The pool stays open until it, or the manager, is closed.
   *
   * @throws IllegalArgumentException if the settings are wrong or would change {@code confined};
   *     the old ones then stay
   */
  Pool define(PoolSpec spec);

  /** Closes a pool, whoever created it. Its buffers stay valid. */
  void closePool(String pool);

  /**
   * Does what {@link Pool#clear()} does to the buffers of one allocator and those below it, such as
   * a tenant that is gone. The memory stays in the pool.
   */
  void reclaim(String allocator);

  /**
   * Sets the limit of the allocator with that path. Lowering it frees nothing. The limit of a
   * bundle's account also applies to the account that the bundle gets after a restart.
   */
  void setLimit(String allocator, long bytes);

  /** Sets what a pool may take from its device. Lowering it frees nothing. */
  void setMaxReserved(String pool, long bytes);

  /**
   * Takes a device out of use until {@link #undrain}, and returns at once. Its buffers move to
   * their pools' other devices, or are spilled.
   */
  void drain(String device);

  /** Puts a drained or lost device back in use, as a new generation. */
  void undrain(String device);

  /**
   * Waits until no generation of the device is draining. Those of {@link #buffers()} that are on
   * one, and open streams, are what holds it up.
   *
   * @return false if the time ran out
   */
  boolean awaitDrained(String device, Duration timeout) throws InterruptedException;

  /**
   * Spills unpinned buffers, those used longest ago first, until that makes {@code bytes}, whether
   * or not the pool spills by itself. Each comes back when it is next pinned.
   */
  MoveReport spill(String pool, long bytes);

  /** Watches one in {@code oneIn} of a pool's new buffers for leaks; 0 stops watching new ones. */
  void sampleLeaks(String pool, int oneIn);

  /** Returns the watched buffers whose handles were collected without their last release. */
  List<Leak> leaks();

  /**
   * Opens a separate manager, which the caller closes. It has the plugins of the spec, and behind
   * them the devices and strategies that are in use here now. It shares this one's host budget.
   */
  MemoryManager isolate(ManagerSpec spec);
}
