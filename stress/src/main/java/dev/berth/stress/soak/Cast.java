package dev.berth.stress.soak;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Runs each actor on a thread of its own, and notices when one fails or stands still. */
final class Cast {
  private static final Duration LONGEST_STEP = Duration.ofSeconds(60);
  private static final Duration LOOK_PERIOD = Duration.ofMillis(20);

  private final List<Thread> threads = new ArrayList<>();
  private final Map<Thread, Long> stepBegan = new ConcurrentHashMap<>();
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
  private final Phaser lastSteps = new Phaser(1);
  private volatile boolean playing = true;

  /** Returns the actor's thread, which starts with {@link #play}. */
  Thread add(Thread.Builder builder, Actor actor) {
    Thread thread = builder.unstarted(() -> perform(actor));
    lastSteps.register();
    threads.add(thread);
    return thread;
  }

  /**
   * Lets the actors step until {@code isOver}, and then finish.
   *
   * @throws AssertionError for the first actor that fails or hangs
   */
  void play(BooleanSupplier isOver, Runnable beforeFinishing) {
    threads.forEach(Thread::start);
    try {
      watchUntil(isOver);
    } finally {
      playing = false;
    }
    watchUntil(() -> lastSteps.getUnarrivedParties() == 1);
    beforeFinishing.run();
    lastSteps.arrive();
    watchUntil(() -> threads.stream().noneMatch(Thread::isAlive));
  }

  private void perform(Actor actor) {
    try {
      while (playing) {
        watched(actor::step);
      }
      lastSteps.arriveAndAwaitAdvance();
      watched(actor::finish);
    } catch (RuntimeException | Error e) {
      failure.complete(e);
    }
  }

  private void watched(Runnable step) {
    stepBegan.put(Thread.currentThread(), System.nanoTime());
    step.run();
    stepBegan.remove(Thread.currentThread());
  }

  private void watchUntil(BooleanSupplier condition) {
    for (boolean done = false; !done; LockSupport.parkNanos(LOOK_PERIOD.toNanos())) {
      done = condition.getAsBoolean();
      if (failure.isDone()) {
        throw new AssertionError(failure.join());
      }
      long now = System.nanoTime();
      if (stepBegan.values().stream().anyMatch(began -> now - began > LONGEST_STEP.toNanos())) {
        throw hang();
      }
    }
  }

  private AssertionError hang() {
    AssertionError hang = new AssertionError("A step has taken over " + LONGEST_STEP);
    List<Thread> suspects = new ArrayList<>(threads);
    Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("berth-"))
        .forEach(suspects::add);
    for (Thread thread : suspects) {
      Throwable stack = new Throwable("Thread " + thread.getName());
      stack.setStackTrace(thread.getStackTrace());
      hang.addSuppressed(stack);
    }
    return hang;
  }
}
