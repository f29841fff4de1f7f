package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Stream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;

/** The base of tests that replace an accelerator's bundle under threads that use its memory. */
public abstract class WithAccelerator extends WithBuffers {
  static final int CYCLES = 50;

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
    Load load = new Load(16, 1, 500_000);
    for (String device : devices) {
      Pool pool = manager().createPool(PoolSpec.named("load" + pools.size()).on(device));
      pools.add(pool);
      resident.addAll(Sample.assorted(pool));
      load.add(2, pool, sample -> copyOutAndBack(sample.buffer, pool, stream));
    }

    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    try {
      for (int cycle = 0; cycle < CYCLES; cycle++) {
        loaders.add(new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader()));
        bundle.update();
        refresh(bundle);
        afterEach.run();
        load.awaitProgress(30);
      }
    } finally {
      load.stop();
    }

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

  private static void copyOutAndBack(Buffer buffer, Pool pool, Stream stream) {
    try (Buffer spare = pool.allocate(buffer.size())) {
      buffer.copyTo(0, spare, 0, buffer.size(), stream);
      buffer.fill((byte) 0);
      spare.copyTo(0, buffer, 0, buffer.size(), stream);
    }
  }
}
