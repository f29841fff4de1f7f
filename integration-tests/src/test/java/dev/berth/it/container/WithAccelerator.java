package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Stream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;

/** The base of tests that replace an accelerator's bundle under threads that use its memory. */
public abstract class WithAccelerator extends WithBuffers {
  static final int CYCLES = 50;

  private final AtomicLong operations = new AtomicLong();
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private volatile boolean running = true;

  /** Starts a wrapper and a device bundle, and returns the latter once its device is there. */
  Bundle start(String wrapper, String artifactId, String device) throws Exception {
    bundle(wrapper).start();
    Bundle bundle = bundle(artifactId);
    bundle.start();
    await(device, () -> manager().devices().stream().anyMatch(d -> d.name().equals(device)));
    return bundle;
  }

  /** Updates and refreshes the bundle, and calls {@code afterEach} right after each refresh. */
  void cycleUnderLoad(Bundle bundle, Stream stream, List<String> devices, Runnable afterEach)
      throws Exception {
    List<Pool> pools = new ArrayList<>();
    List<Sample> resident = new ArrayList<>();
    List<Thread> workers = new ArrayList<>();
    for (String device : devices) {
      Pool pool = manager().createPool(PoolSpec.named("load" + pools.size()).on(device));
      pools.add(pool);
      resident.addAll(Sample.assorted(pool));
      workers.add(worker(Thread.ofPlatform(), pool, stream, workers.size()));
      workers.add(worker(Thread.ofVirtual(), pool, stream, workers.size()));
    }

    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    try {
      for (int cycle = 0; cycle < CYCLES && errors.isEmpty(); cycle++) {
        loaders.add(new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader()));
        bundle.update();
        refresh(bundle);
        afterEach.run();
        long goal = operations.get() + 30;
        await("the workers' progress", () -> operations.get() >= goal || !errors.isEmpty());
      }
    } finally {
      running = false;
      for (Thread worker : workers) {
        worker.join();
      }
    }

    assertThat(errors).isEmpty();
    awaitNothingDraining();
    assertThat(stream.device().generation()).isGreaterThan(CYCLES);
    // Under Equinox the newest few loaders stay reachable, however many cycles there were before.
    List<WeakReference<ClassLoader>> older = loaders.subList(0, CYCLES - 10);
    await(
        "the collection of the old class loaders",
        () -> {
          System.gc();
          return older.stream().allMatch(loader -> loader.refersTo(null));
        });
    resident.forEach(Sample::close);
    pools.forEach(Pool::close);
    assertThat(log.lines).isEmpty();
  }

  private Thread worker(Thread.Builder builder, Pool pool, Stream stream, long seed) {
    return builder
        .uncaughtExceptionHandler((_, e) -> errors.add(e + " " + List.of(e.getStackTrace())))
        .start(() -> work(pool, stream, new SplittableRandom(seed)));
  }

  private void work(Pool pool, Stream stream, SplittableRandom random) {
    List<Sample> samples = new ArrayList<>();
    while (running) {
      if (samples.size() < 16) {
        samples.add(
            new Sample(pool, 1 + random.nextInt(2 << random.nextInt(18)), random.nextLong()));
      }
      int chosen = random.nextInt(samples.size());
      switch (random.nextInt(4)) {
        case 0 -> samples.remove(chosen).close();
        case 1 -> samples.get(chosen).rewrite(random.nextLong());
        case 2 -> copyOutAndBack(samples.get(chosen).buffer, pool, stream);
        default -> samples.get(chosen).verify();
      }
      operations.incrementAndGet();
      LockSupport.parkNanos(500_000); // Leaves the framework some of a small machine's time.
    }
    samples.forEach(Sample::close);
  }

  private static void copyOutAndBack(Buffer buffer, Pool pool, Stream stream) {
    try (Buffer spare = pool.allocate(buffer.size())) {
      buffer.copyTo(0, spare, 0, buffer.size(), stream);
      buffer.fill((byte) 0);
      spare.copyTo(0, buffer, 0, buffer.size(), stream);
    }
  }
}
