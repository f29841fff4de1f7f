package dev.berth.core.device;

import dev.berth.BerthException;
import dev.berth.DeviceInfo;
import dev.berth.DeviceLostException;
import dev.berth.core.report.Log;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes calls to a device's plugin, so that one which throws or hangs is reported by name. */
public final class Guard {
  private final Generation generation;
  private final Watchdog watchdog;

  Guard(Generation generation, Watchdog watchdog) {
    this.generation = generation;
    this.watchdog = watchdog;
  }

  /**
   * Makes a call that a lost device cannot serve.
   *
   * @param what completes "the device failed to ..."
   */
  public <T extends @Nullable Object> T call(String what, Supplier<T> call) {
    generation.requireNotLost();
    return watched(what, call);
  }

  /** Like {@link #call}, without a result. */
  public void run(String what, Runnable call) {
    generation.requireNotLost();
    watched(what, returningTrue(call));
  }

  /** Like {@link #call}, for calls too short to be worth watching for a hang. */
  <T> T callBrief(String what, Supplier<T> call) {
    generation.requireNotLost();
    try {
      return call.get();
    } catch (RuntimeException | LinkageError | AssertionError e) {
      throw blame(what, e);
    }
  }

  /** Hands something back. A lost device is told too, but its failing changes nothing. */
  public void giveBack(String what, Runnable call) {
    try {
      watched(what, returningTrue(call));
    } catch (BerthException e) {
      if (generation.state() != DeviceInfo.State.LOST) {
        throw e;
      }
    }
  }

  /** Hands something back for the last time: a failure is tried once more, and then logged. */
  public void giveBackFinally(String what, Runnable call) {
    if (!tryGiveBack(what, call)) {
      tryGiveBack(what, call);
    }
  }

  /** Hands something back, or logs why that failed and returns false. */
  public boolean tryGiveBack(String what, Runnable call) {
    try {
      giveBack(what, call);
      return true;
    } catch (BerthException e) {
      Log.warn(String.valueOf(e.getMessage()));
      return false;
    }
  }

  private <T extends @Nullable Object> T watched(String what, Supplier<T> call) {
    Watchdog.Call watch = watchdog.begin(generation, what);
    try {
      return call.get();
    } catch (RuntimeException | LinkageError | AssertionError e) {
      throw blame(what, e);
    } finally {
      watchdog.end(watch);
    }
  }

  private BerthException blame(String what, Throwable failure) {
    if (failure instanceof DeviceLostException lost) {
      generation.markLost(String.valueOf(lost.getMessage()));
      return lost;
    }
    return new BerthException(
        "Device " + generation + " failed to " + what + ": " + failure, failure);
  }

  static Supplier<Boolean> returningTrue(Runnable call) {
    return () -> {
      call.run();
      return true;
    };
  }
}
