package dev.berth.planner.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Threads that never outlive a try block, and whose first failure is thrown at its end. */
final class Crew implements AutoCloseable {
  private final Runnable stop;
  private final List<Thread> threads = new ArrayList<>();
  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

  /** Takes the action that makes every task return soon. */
  Crew(Runnable stop) {
    this.stop = stop;
  }

  void start(Runnable task) {
    threads.add(
        Thread.ofPlatform()
            .name("berth-planner-" + (threads.size() + 1))
            .daemon()
            .uncaughtExceptionHandler(
                (_, thrown) -> {
                  failures.add(thrown);
                  stop.run();
                })
            .start(task));
  }

  @Override
  public void close() {
    stop.run();
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException _) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    Throwable thrown = failures.peek();
    if (thrown != null) {
      throw new IllegalStateException("a search thread failed with " + thrown, thrown);
    }
  }
}
