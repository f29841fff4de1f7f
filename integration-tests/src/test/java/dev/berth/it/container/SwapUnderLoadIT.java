package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.DeviceInfo;
import dev.berth.Pool;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.BundleWiring;

/** Replaces the CPU bundle again and again, under threads that allocate, write and verify. */
public class SwapUnderLoadIT extends WithBuffers {
  private static final int CYCLES = 200;

  private final AtomicLong operations = new AtomicLong();
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private volatile boolean running = true;

  @Test
  public void updatesAndRefreshesChangeNoByteAndLeaveNothingBehind() throws Exception {
    bundle(CONSUMER).start();
    Bundle cpu = bundle(CPU);
    Pool pool = pool("default");
    List<Sample> resident = Sample.assorted(pool);
    Set<Bundle> disturbed = ConcurrentHashMap.newKeySet();
    context.addBundleListener((SynchronousBundleListener) e -> disturbed.add(e.getBundle()));
    int threadsBefore = Thread.getAllStackTraces().size();
    List<Thread> workers = IntStream.range(0, 4).mapToObj(i -> worker(pool, i)).toList();

    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    try {
      for (int cycle = 0; cycle < CYCLES && errors.isEmpty(); cycle++) {
        loaders.add(new WeakReference<>(cpu.adapt(BundleWiring.class).getClassLoader()));
        cpu.update();
        refresh(cpu);
        long goal = operations.get() + 50;
        await("the workers' progress", () -> operations.get() >= goal || !errors.isEmpty());
      }
    } finally {
      running = false;
      for (Thread worker : workers) {
        worker.join();
      }
    }

    assertThat(errors).isEmpty();
    assertThat(disturbed).containsExactly(cpu);
    awaitNothingDraining();
    // The resident buffers are alive, and must not be what keeps a loader.
    await(
        "the collection of the old class loaders",
        () -> {
          System.gc();
          return loaders.stream().allMatch(loader -> loader.refersTo(null));
        });
    resident.forEach(Sample::close);
    bundle(CONSUMER).stop();
    pool.trim();
    DeviceInfo device = pool.device();
    assertThat(device.generation()).isGreaterThan(CYCLES);
    assertThat(device.freeBytes()).isEqualTo(device.totalBytes());
    assertThat(admin().buffers()).isEmpty();
    // The framework starts a few threads on first need, but none for each cycle.
    assertThat(Thread.getAllStackTraces().size()).isLessThanOrEqualTo(threadsBefore + 6);
    assertThat(Thread.getAllStackTraces().keySet())
        .map(Thread::getName)
        .filteredOn(name -> name.startsWith("berth-"))
        .containsExactly("berth-housekeeper");
    assertThat(log.lines).isEmpty();
  }

  private Thread worker(Pool pool, int seed) {
    Thread.Builder builder = seed % 2 == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
    return builder
        .uncaughtExceptionHandler((_, e) -> errors.add(e + " " + List.of(e.getStackTrace())))
        .start(() -> work(pool, new SplittableRandom(seed)));
  }

  private void work(Pool pool, SplittableRandom random) {
    List<Sample> samples = new ArrayList<>();
    while (running) {
      if (samples.size() < 32) {
        samples.add(
            new Sample(pool, 1 + random.nextInt(2 << random.nextInt(18)), random.nextLong()));
      }
      int chosen = random.nextInt(samples.size());
      switch (random.nextInt(4)) {
        case 0 -> samples.remove(chosen).close();
        case 1 -> samples.get(chosen).rewrite(random.nextLong());
        case 2 -> samples.get(chosen).verifyPinned();
        default -> samples.get(chosen).verify();
      }
      if (operations.incrementAndGet() % 16 == 0) {
        LockSupport.parkNanos(200_000); // Leaves the framework some of a small machine's time.
      }
    }
    samples.forEach(Sample::close);
  }
}
