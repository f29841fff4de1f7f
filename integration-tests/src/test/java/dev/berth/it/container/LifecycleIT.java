package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.berth.DeviceInfo;
import dev.berth.Pin;
import dev.berth.Pool;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntToLongFunction;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.junit.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.hooks.weaving.WeavingHook;

/** Everything that a framework can do to each of Berth's bundles, with buffers alive. */
public class LifecycleIT extends WithBuffers {
  /** Each leaves the bundle started. */
  enum Upheaval {
    RESTART,
    UPDATE,
    REFRESH,
    UPDATE_AND_REFRESH,
    REINSTALL
  }

  @Test
  public void buffersFollowTheDeviceBundle() throws Exception {
    buffersSurvive(CPU);
    assertThat(log.lines).isEmpty();
  }

  @Test
  public void buffersFollowTheStrategyBundle() throws Exception {
    buffersSurvive(POOLS);
    assertThat(log.lines).isEmpty();
  }

  @Test
  public void buffersOutliveTheConsole() throws Exception {
    run("mem:alloc 12345");
    buffersSurvive(CONSOLE);
    assertThat(run("mem:buffers --json")).contains("12345");
    admin().reclaim("default");
  }

  @Test
  public void buffersOutliveTheCoreWhoseOldPoolsRefuseRequests() throws Exception {
    for (Upheaval upheaval : Upheaval.values()) {
      Pool old = pool("default");
      List<Sample> samples = Sample.assorted(old);
      DeviceInfo device = samples.getFirst().buffer.device();

      apply(upheaval, CORE);

      assertThatIllegalStateException().isThrownBy(() -> old.allocate(1));
      samples.forEach(sample -> sample.rewrite(1));
      samples.forEach(Sample::verifyPinned);
      samples.forEach(Sample::close);
      assertThat(device.state()).as("after %s", upheaval).isEqualTo(DeviceInfo.State.CLOSED);
      assertThatIllegalStateException().isThrownBy(samples.getFirst()::verify);
      Sample.assorted(pool("default")).forEach(Sample::close);
    }
  }

  @Test
  public void pluginsThatAreGoneStillServeAndFreeTheirBuffers() throws Exception {
    // Fresh class loaders, whose code has run nothing but the allocation when they die.
    apply(Upheaval.UPDATE_AND_REFRESH, CPU);
    apply(Upheaval.UPDATE_AND_REFRESH, POOLS);
    var buffer = pool("default").allocate(9 << 20);
    DeviceInfo device = buffer.device();
    Bundle[] plugins = {bundle(CPU), bundle(POOLS)};
    for (Bundle plugin : plugins) {
      plugin.uninstall();
    }
    refresh(plugins);

    buffer.fill((byte) 7);
    buffer.copyTo(0, buffer, 5 << 20, 1 << 20);
    try (Pin pin = buffer.pin()) {
      assertThat(pin.segment().asByteBuffer().get(6 << 20)).isEqualTo((byte) 7);
    }
    buffer.release();

    await("the device closing", () -> device.state() == DeviceInfo.State.CLOSED);
    assertThat(log.lines).isEmpty();
  }

  /** A refresh closes the jar, even under a thread that is reading a class from it. */
  @Test
  public void codeThatHoldsMemoryLoadsNoClassOnceItIsInUse() throws Exception {
    Set<Bundle> holders = Set.of(bundle(CORE), bundle(CPU), bundle(POOLS));
    refresh(holders.toArray(Bundle[]::new));
    Pool pool = pool("default");
    List<String> loaded = new CopyOnWriteArrayList<>();
    WeavingHook witness =
        type -> {
          if (holders.contains(type.getBundleWiring().getBundle())) {
            loaded.add(type.getClassName());
          }
        };

    var watching = context.registerService(WeavingHook.class, witness, null);
    try {
      List<Sample> samples = Sample.assorted(pool);
      samples.forEach(Sample::verifyPinned);
      pool.defragment();
      samples.forEach(Sample::close);
      pool.trim();
    } finally {
      watching.unregister();
    }

    assertThat(loaded).isEmpty();
  }

  @Test
  public void aStopReturnsWithAPinOpenAndTheDeviceClosesOnTheLastUnpin() throws Exception {
    try (Sample sample = new Sample(pool("default"), 54_321, 1)) {
      DeviceInfo old = sample.buffer.device();
      try (Pin pin = sample.buffer.pin()) {
        long address = pin.address();
        // A stop that waited for the pin would never return, since this thread holds it.
        bundle(CPU).stop();
        assertThat(run("mem:devices")).containsIgnoringCase("draining");
        assertThat(run("mem:drain cpu:0 --wait --timeout 100ms"))
            .contains("1 buffer pinned", Long.toString(sample.buffer.info().id()), " of default/");
        bundle(CPU).start();
        assertThat(old.state()).isEqualTo(DeviceInfo.State.DRAINING);
        assertThat(pin.address()).isEqualTo(address);
      }
      await("the old generation closing", () -> old.state() == DeviceInfo.State.CLOSED);
    }
  }

  @Test
  public void theBundlesStartInAnyOrder() throws Exception {
    for (List<String> order : permutations(List.of(CORE, CPU, POOLS, CONSOLE, CONSUMER))) {
      for (String name : order) {
        bundle(name).stop();
      }
      for (String name : order) {
        bundle(name).start();
      }
      assertThat(service(IntToLongFunction.class).applyAsLong(300))
          .as("%s", order)
          .isEqualTo(90_000);
    }
    assertThat(run("mem:pools")).contains("default");
    bundle(CONSUMER).uninstall();
  }

  private void buffersSurvive(String name) throws Exception {
    Pool pool = pool("default");
    List<Sample> samples = new ArrayList<>(Sample.assorted(pool));
    for (Upheaval upheaval : Upheaval.values()) {
      long moves = pool.stats().movedBuffers() + (name.equals(CONSOLE) ? 0 : samples.size());
      apply(upheaval, name);
      samples.forEach(Sample::verify);
      await("the moves after " + upheaval, () -> pool.stats().movedBuffers() >= moves);
      awaitNothingDraining();
      await("all on a device", () -> samples.stream().allMatch(Sample::isOnAnActiveDevice));
      samples.forEach(Sample::verifyPinned);
      samples.addAll(Sample.assorted(pool));
    }
    samples.forEach(Sample::close);
    assertThat(pool("default")).isSameAs(pool);
  }

  private void apply(Upheaval upheaval, String name) throws Exception {
    Bundle bundle = bundle(name);
    switch (upheaval) {
      case RESTART -> bundle.stop();
      case UPDATE -> bundle.update();
      case REFRESH -> refresh(bundle);
      case UPDATE_AND_REFRESH -> {
        bundle.update();
        refresh(bundle);
      }
      case REINSTALL -> {
        bundle.uninstall();
        refresh(bundle);
      }
    }
    bundle(name).start();
  }

  /** Returns all that a command says, its failure included. */
  private String run(String line) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String result;
    try (CommandSession session =
        service(CommandProcessor.class).createSession(InputStream.nullInputStream(), out, out)) {
      result = String.valueOf(session.format(session.execute(line), 0));
    } catch (RuntimeException e) {
      result = e.getMessage();
    }
    return out.toString(Charset.defaultCharset()) + result;
  }

  private static List<List<String>> permutations(List<String> names) {
    if (names.isEmpty()) {
      return List.of(names);
    }
    List<List<String>> all = new ArrayList<>();
    for (List<String> rest : permutations(names.subList(1, names.size()))) {
      for (int at = 0; at <= rest.size(); at++) {
        List<String> order = new ArrayList<>(rest);
        order.add(at, names.getFirst());
        all.add(order);
      }
    }
    return all;
  }
}
