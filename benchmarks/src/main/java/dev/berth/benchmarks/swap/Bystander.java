package dev.berth.benchmarks.swap;

import dev.berth.Buffer;
import dev.berth.Pool;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread that allocates, and pins buffers that are being moved, some 5,000 times a second. */
final class Bystander {
  private final Pool pool;
  private final List<Buffer> buffers;
  private final SplittableRandom random = new SplittableRandom(1);
  private @Nullable Thread thread;
  private long longestAllocate;
  private long longestPin;
  private volatile boolean running;

  Bystander(Pool pool, List<Buffer> buffers) {
    this.pool = pool;
    this.buffers = buffers;
  }

  void start() {
    running = true;
    thread = Thread.ofPlatform().start(this::run);
  }

  void stop() throws InterruptedException {
    running = false;
    if (thread != null) {
      thread.join();
    }
  }

  /** Returns nanoseconds; valid while stopped. */
  long longestAllocate() {
    return longestAllocate;
  }

  /** Returns nanoseconds; valid while stopped. */
  long longestPin() {
    return longestPin;
  }

  private void run() {
    while (running) {
      long start = System.nanoTime();
      pool.allocate(64L << random.nextInt(15)).release();
      long allocated = System.nanoTime();
      buffers.get(random.nextInt(buffers.size())).pin().close();
      longestPin = Math.max(longestPin, System.nanoTime() - allocated);
      longestAllocate = Math.max(longestAllocate, allocated - start);
      LockSupport.parkNanos(150_000);
    }
  }
}
