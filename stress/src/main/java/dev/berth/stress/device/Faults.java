package dev.berth.stress.device;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which calls to devices fail. A call that fails has changed nothing. Thread-safe. */
public final class Faults {
  private static final String MESSAGE = "injected fault";

  private final AtomicLong injected = new AtomicLong();
  private volatile Predicate<Call> rule = _ -> false;

  /** Starts without any fault. */
  public Faults() {}

  /** Returns whether a log line or an error's message tells of an injected fault. */
  public static boolean isNamedIn(@Nullable String message) {
    return message != null && message.contains(MESSAGE);
  }

  /** Fails the calls that the rule accepts. It runs on the calling thread, under no device lock. */
  public void failWhen(Predicate<Call> rule) {
    this.rule = rule;
  }

  /** Lets every call succeed again. */
  public void stop() {
    failWhen(_ -> false);
  }

  /** Returns how many calls have failed. */
  public long injected() {
    return injected.get();
  }

  void check(Call call) {
    if (rule.test(call)) {
      injected.incrementAndGet();
      throw new IllegalStateException(MESSAGE + " in " + call);
    }
  }
}
