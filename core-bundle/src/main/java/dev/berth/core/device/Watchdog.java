package dev.berth.core.device;

import dev.berth.core.report.Log;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Knows the calls to devices that are under way, and names those that hang. Thread-safe. */
public final class Watchdog {
  private final Duration timeout;
  private final Set<Call> underWay = ConcurrentHashMap.newKeySet();

  /** Creates one for which a call hangs once it has taken that long. */
  public Watchdog(Duration timeout) {
    this.timeout = timeout;
  }

  /** Logs each hung call, once. */
  public void inspect() {
    for (Call call : List.copyOf(underWay)) {
      if (System.nanoTime() - call.began > timeout.toNanos() && underWay.remove(call)) {
        Log.warn(
            "Device %s hangs: thread %s has waited over %d ms for it to %s. Other devices carry on."
                .formatted(call.generation, call.thread.getName(), timeout.toMillis(), call.what));
      }
    }
  }

  Call begin(Generation generation, String what) {
    Call call = new Call(generation, what);
    underWay.add(call);
    return call;
  }

  void end(Call call) {
    underWay.remove(call);
  }

  static final class Call {
    private final Generation generation;
    private final String what;
    private final Thread thread = Thread.currentThread();
    private final long began = System.nanoTime();

    private Call(Generation generation, String what) {
      this.generation = generation;
      this.what = what;
    }

    /** Identity's hash is a call into the VM the first time. */
    @Override
    public int hashCode() {
      return Long.hashCode(began);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other;
    }
  }
}
