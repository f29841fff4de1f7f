package dev.berth.it.container;

import static dev.berth.it.container.InContainer.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Threads that allocate, write and verify until they are stopped. Every second one is virtual. */
final class Load {
  private final int samplesPerWorker;
  private final int operationsPerRest;
  private final long restNanos;
  private final List<Thread> workers = new ArrayList<>();
  private final AtomicLong operations = new AtomicLong();
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private volatile boolean running = true;

  /** The rests leave the framework some of a small machine's time. */
  Load(int samplesPerWorker, int operationsPerRest, long restNanos) {
    this.samplesPerWorker = samplesPerWorker;
    this.operationsPerRest = operationsPerRest;
    this.restNanos = restNanos;
  }

  /** Starts threads on a pool; {@code use} is one more thing that they do to a sample. */
  void add(int threads, Pool pool, Consumer<Sample> use) {
    for (int i = 0; i < threads; i++) {
      int seed = workers.size();
      Thread.Builder builder = seed % 2 == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
      workers.add(
          builder
              .uncaughtExceptionHandler((_, e) -> errors.add(e + " " + List.of(e.getStackTrace())))
              .start(() -> work(pool, use, new SplittableRandom(seed))));
    }
  }

  /** Waits for so many more operations, and fails if a worker has. */
  void awaitProgress(int more) throws Exception {
    long goal = operations.get() + more;
    await("the workers' progress", () -> operations.get() >= goal || !errors.isEmpty());
    assertThat(errors).isEmpty();
  }

  /** Ends the workers, and fails if one has. */
  void stop() throws InterruptedException {
    running = false;
    for (Thread worker : workers) {
      worker.join();
    }
    assertThat(errors).isEmpty();
  }

  private void work(Pool pool, Consumer<Sample> use, SplittableRandom random) {
    List<Sample> samples = new ArrayList<>();
    while (running) {
      if (samples.size() < samplesPerWorker) {
        samples.add(
            new Sample(pool, 1 + random.nextInt(2 << random.nextInt(18)), random.nextLong()));
      }
      int chosen = random.nextInt(samples.size());
      switch (random.nextInt(4)) {
        case 0 -> samples.remove(chosen).close();
        case 1 -> samples.get(chosen).rewrite(random.nextLong());
        case 2 -> use.accept(samples.get(chosen));
        default -> samples.get(chosen).verify();
      }
      if (operations.incrementAndGet() % operationsPerRest == 0) {
        LockSupport.parkNanos(restNanos);
      }
    }
    samples.forEach(Sample::close);
  }
}
