package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.DeviceInfo;
import dev.berth.Pool;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.BundleWiring;

/** Replaces the CPU bundle again and again, under threads that allocate, write and verify. */
public class SwapUnderLoadIT extends WithBuffers {
  private static final int CYCLES = 200;

  @Test
  public void updatesAndRefreshesChangeNoByteAndLeaveNothingBehind() throws Exception {
    bundle(CONSUMER).start();
    Bundle cpu = bundle(CPU);
    Pool pool = pool("default");
    List<Sample> resident = Sample.assorted(pool);
    Set<Bundle> disturbed = ConcurrentHashMap.newKeySet();
    context.addBundleListener((SynchronousBundleListener) e -> disturbed.add(e.getBundle()));
    int threadsBefore = Thread.getAllStackTraces().size();
    Load load = new Load(32, 16, 200_000);
    load.add(4, pool, Sample::verifyPinned);

    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    try {
      for (int cycle = 0; cycle < CYCLES; cycle++) {
        loaders.add(new WeakReference<>(cpu.adapt(BundleWiring.class).getClassLoader()));
        cpu.update();
        refresh(cpu);
        load.awaitProgress(50);
      }
    } finally {
      load.stop();
    }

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
    await("the reconciler's end", () -> berthThreads().equals(List.of("berth-housekeeper")));
    // The framework starts a few threads on first need, but none for each cycle.
    await("the other threads' end", () -> Thread.getAllStackTraces().size() <= threadsBefore + 6);
    assertThat(log.lines).isEmpty();
  }

  private static List<String> berthThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("berth-"))
        .toList();
  }
}
