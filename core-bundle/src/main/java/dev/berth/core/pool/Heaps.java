package dev.berth.core.pool;

import static java.util.Objects.requireNonNull;

import dev.berth.DeviceInfo;
import dev.berth.DeviceUnavailableException;
import dev.berth.PoolSpec;
import dev.berth.core.device.Generation;
import dev.berth.core.plugin.Plugin;
import dev.berth.core.plugin.Registry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A pool's heaps: the current one, which takes new buffers, and sealed ones on their way out.
 * Thread-safe. Its monitor guards the choice of the current heap, and no plugin is called under it.
 */
public final class Heaps {
  private final PoolCore pool;
  private final Registry registry;
  private final long graceNanos;
  private final List<Heap> all = new CopyOnWriteArrayList<>();

  /** Lets one thread at a time open a heap. */
  private final ReentrantLock opening = new ReentrantLock();

  private volatile @Nullable Heap current;
  private volatile @Nullable Generation lastDevice;

  /** When requests stop waiting for a device, or null while the pool has one. */
  private @Nullable Long waitEnd;

  private volatile boolean shutDown;

  private record Target(Generation device, Plugin strategy) {}

  Heaps(PoolCore pool, Registry registry, Duration grace) {
    this.pool = pool;
    this.registry = registry;
    this.graceNanos = grace.toNanos();
  }

  /** Returns every heap that is not closed. */
  public List<Heap> all() {
    return Collections.unmodifiableList(all);
  }

  /** Returns the current heap, or null if none is open. */
  @Nullable Heap current() {
    return current;
  }

  /** Returns the device of the latest heap. One must have been opened. */
  Generation lastDevice() {
    return requireNonNull(lastDevice);
  }

  /**
   * Returns the heap for new buffers, opening it if need be, or null if nothing is there for it.
   */
  public @Nullable Heap find() {
    Heap heap = current;
    while (heap == null || heap.isSealed()) {
      opening.lock();
      try {
        if (!openCurrent()) {
          return null;
        }
      } finally {
        opening.unlock();
      }
      heap = current;
    }
    return heap;
  }

  /** Returns the heap for new buffers, waiting out the grace period unless told not to. */
  public Heap await(boolean failFast) {
    Heap heap = find();
    return heap != null ? heap : awaitSlowly(failFast);
  }

  /**
   * Seals the current heap if it is no longer the best choice. Never blocks.
   *
   * @param mayReturn whether what has left deserves the grace period
   * @return whether some heap is sealed
   */
  public synchronized boolean reconsider(boolean mayReturn) {
    long graceEnd = System.nanoTime() + (mayReturn ? graceNanos : 0);
    Target best = best();
    Heap heap = current;
    if (heap != null && !serves(heap, best)) {
      current = null;
      heap.seal(graceEnd);
    }
    if (best != null) {
      waitEnd = null;
    } else if (waitEnd == null) {
      waitEnd = graceEnd;
    }
    notifyAll();
    return all.stream().anyMatch(Heap::isSealed);
  }

  /** Returns whether the buffers of a sealed heap should leave now, rather than hope for better. */
  public synchronized boolean isDue(Heap heap) {
    if (shutDown) {
      return false;
    }
    List<String> devices = pool.settings().spec().devices();
    int rank = devices.indexOf(heap.generation().name());
    Target best = best();
    return System.nanoTime() - heap.graceEnd() >= 0
        || (best != null && (rank < 0 || devices.indexOf(best.device().name()) <= rank));
  }

  /** Returns the device that new buffers go to, if it and the strategy are present. */
  public synchronized @Nullable Generation bestDevice() {
    Target best = best();
    return best == null ? null : best.device();
  }

  /** Opens no more heaps. Those that have buffers stay until the buffers are released. */
  public synchronized void shutDown() {
    shutDown = true;
    reconsider(false);
  }

  /** Returns whether the manager has closed. */
  public boolean isShutDown() {
    return shutDown;
  }

  /** Returns the device that new buffers go to, waiting out the grace period if need be. */
  public synchronized Generation awaitDevice() {
    return awaitTarget(System.nanoTime() + graceNanos).device();
  }

  /** Lets the heaps of a closed pool end with their buffers. */
  synchronized void windDown() {
    all.forEach(Heap::windDown);
  }

  synchronized void forget(Heap heap) {
    all.remove(heap);
    if (heap.equals(current)) {
      current = null;
    }
  }

  private Heap awaitSlowly(boolean failFast) {
    long patienceEnd = System.nanoTime() + (failFast ? 0 : graceNanos);
    while (true) {
      awaitTarget(patienceEnd);
      Heap heap = find();
      if (heap != null) {
        return heap;
      }
    }
  }

  private synchronized Target awaitTarget(long patienceEnd) {
    while (true) {
      Target best = best();
      if (best != null) {
        return best;
      }
      long now = System.nanoTime();
      long left = Math.min(patienceEnd - now, waitEnd == null ? graceNanos : waitEnd - now);
      if (left <= 0 || shutDown) {
        throw unavailable();
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new DeviceUnavailableException(
            "Interrupted while pool " + pool.name() + " waited for a device to return");
      }
    }
  }

  /** Returns false if there is nothing to open a heap on; true means look again. */
  private boolean openCurrent() {
    Heap heap = current;
    if (heap != null && !heap.isSealed()) {
      return true;
    }
    Settings settings = pool.settings();
    Target target = best();
    if (target == null) {
      return false;
    }
    if (target.device().tryHold()) {
      try {
        install(new Heap(pool, target.device(), target.strategy(), settings));
      } catch (RuntimeException e) {
        target.device().drop();
        throw e;
      }
      if (reconsider(true)) {
        pool.keeper().wake();
      }
      if (shutDown) {
        all.forEach(Heap::tidy);
      }
    }
    return true;
  }

  private synchronized void install(Heap heap) {
    if (!pool.ledger().isOpen()) {
      heap.windDown();
    }
    all.add(heap);
    lastDevice = heap.generation();
    current = heap;
  }

  private boolean serves(Heap heap, @Nullable Target target) {
    return new Target(heap.generation(), heap.strategy()).equals(target)
        && pool.settings().shapesHeapsLike(heap.settings());
  }

  private synchronized @Nullable Target best() {
    PoolSpec spec = pool.settings().spec();
    Plugin strategy = shutDown ? null : registry.strategy(spec.strategy());
    for (String name : spec.devices()) {
      Generation device = registry.device(name);
      if (strategy != null && device != null && device.state() == DeviceInfo.State.ACTIVE) {
        return new Target(device, strategy);
      }
    }
    return null;
  }

  private RuntimeException unavailable() {
    if (shutDown) {
      return new IllegalStateException(
          "The memory manager is closed, so pool " + pool.name() + " gets no more memory");
    }
    PoolSpec spec = pool.settings().spec();
    if (registry.strategy(spec.strategy()) == null) {
      return new DeviceUnavailableException(
          "Pool %s has no strategy: %s is not registered. Start its plugin."
              .formatted(pool.name(), spec.strategy()));
    }
    spec.devices().stream()
        .map(registry::device)
        .filter(Objects::nonNull)
        .forEach(Generation::requireNotLost);
    return new DeviceUnavailableException(
        "Pool %s has no device: %s is drained or not registered. Undrain it, or start its plugin."
            .formatted(pool.name(), String.join(", and ", spec.devices())));
  }
}
