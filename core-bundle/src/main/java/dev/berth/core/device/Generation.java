package dev.berth.core.device;

import static java.util.Objects.requireNonNull;

import dev.berth.DeviceInfo;
import dev.berth.DeviceListener;
import dev.berth.DeviceLostException;
import dev.berth.core.report.Log;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.HostBudget;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One registration of a device. Thread-safe.
 *
 * <p>The registration, each heap and each stream hold it. When the last lets go, the driver closes
 * and every reference to the plugin is dropped, so applications may keep this object for ever.
 */
public final class Generation implements DeviceInfo {
  private final Identity identity;
  private final Surroundings surroundings;
  private final AtomicInteger holds = new AtomicInteger(1);
  private final AtomicReference<State> state = new AtomicReference<>(State.ACTIVE);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final ReentrantLock recoveryLock = new ReentrantLock();

  /** Guards opening and closing the driver. */
  private final ReentrantLock opening = new ReentrantLock();

  private @Nullable Device device;
  private volatile @Nullable Driver driver;
  private volatile @Nullable Traits traits;
  private volatile String lossReason = "";

  /** What a generation is called. */
  public record Identity(String name, int number, String description, String origin) {}

  /** What all generations of a manager share. */
  public record Surroundings(HostBudget hostBudget, Watchdog watchdog, DeviceListener listener)
      implements DeviceContext {}

  /** Creates an active generation, held once for its registration. The device is not opened yet. */
  public Generation(Identity identity, Device device, Surroundings surroundings) {
    this.identity = identity;
    this.device = device;
    this.surroundings = surroundings;
  }

  /** Keeps the generation from closing until {@link #drop()}; fails if it is too late. */
  public boolean tryHold() {
    return holds.getAndUpdate(n -> n == 0 ? 0 : n + 1) > 0;
  }

  /** Lets go of one hold. The last one calls the plugin, and so may block. */
  public void drop() {
    if (holds.decrementAndGet() == 0) {
      close();
    }
  }

  /** Returns the driver, opening the device if need be. The caller holds the generation. */
  public Driver driver() {
    Driver open = driver;
    return open != null ? open : open();
  }

  /** Returns whether the device was opened and is not closed yet. */
  public boolean isOpen() {
    return driver != null;
  }

  /** Returns the lock that lets one thread at a time make room on this device. */
  public Lock recoveryLock() {
    return recoveryLock;
  }

  /** Marks the generation as withdrawn. Never blocks. */
  public void beginDraining() {
    if (state.compareAndSet(State.ACTIVE, State.DRAINING)) {
      surroundings.listener().stateChanged(this, State.DRAINING);
    }
  }

  /** Waits until the generation is closed, and returns false if the time ran out. */
  public boolean awaitClosed(long nanos) throws InterruptedException {
    return closed.await(nanos, TimeUnit.NANOSECONDS);
  }

  /** Throws if the device is lost. */
  public void requireNotLost() {
    if (state.get() == State.LOST) {
      throw new DeviceLostException(
          name() + " is lost, and with it the bytes of its buffers: " + lossReason);
    }
  }

  void markLost(String reason) {
    if (state.get() != State.LOST) {
      lossReason = reason;
    }
    State before = state.getAndUpdate(now -> now == State.CLOSED ? now : State.LOST);
    if (before == State.ACTIVE || before == State.DRAINING) {
      Log.warn(this + " is lost: " + reason);
      surroundings.listener().stateChanged(this, State.LOST);
    }
  }

  @Override
  public String name() {
    return identity.name();
  }

  @Override
  public int generation() {
    return identity.number();
  }

  @Override
  public String description() {
    return identity.description();
  }

  @Override
  public String origin() {
    return identity.origin();
  }

  @Override
  public State state() {
    return requireNonNull(state.get());
  }

  @Override
  public long totalBytes() {
    return traits().totalBytes();
  }

  @Override
  public long freeBytes() {
    return state() == State.LOST ? 0 : whileHeld(Driver::freeBytes).orElse(0L);
  }

  @Override
  public long alignment() {
    return traits().alignment();
  }

  @Override
  public Reach hostReach() {
    return traits().reach();
  }

  @Override
  public long nativeHandle(String name) {
    return whileHeld(open -> open.nativeHandle(name))
        .orElseThrow(() -> new IllegalStateException(this + " is closed; ask its successor"))
        .orElseThrow(
            () -> new IllegalArgumentException(name() + " has no native handle '" + name + "'"));
  }

  @Override
  public String toString() {
    return name() + " (generation " + generation() + ", from " + origin() + ")";
  }

  /** Returns the facts that never change. */
  public Traits traits() {
    Traits known = traits;
    return known != null ? known : whileHeld(Driver::traits).orElse(Traits.UNKNOWN);
  }

  private <T> Optional<T> whileHeld(Function<Driver, T> question) {
    if (!tryHold()) {
      return Optional.empty();
    }
    try {
      return Optional.of(question.apply(driver()));
    } finally {
      drop();
    }
  }

  private Driver open() {
    opening.lock();
    try {
      Driver open = driver;
      if (open == null) {
        Guard guard = new Guard(this, surroundings.watchdog());
        open = Driver.open(requireNonNull(device), surroundings, guard);
        traits = open.traits();
        driver = open;
      }
      return open;
    } finally {
      opening.unlock();
    }
  }

  private void close() {
    Driver open;
    opening.lock();
    try {
      open = driver;
      driver = null;
      device = null;
    } finally {
      opening.unlock();
    }
    if (open != null) {
      open.close();
    }
    state.set(State.CLOSED);
    surroundings.listener().stateChanged(this, State.CLOSED);
    closed.countDown();
  }
}
