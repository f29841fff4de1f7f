package dev.berth.it.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.Assume.assumeFalse;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.CoreOptions.systemProperty;
import static org.ops4j.pax.exam.CoreOptions.url;

import dev.berth.Allocator;
import dev.berth.DeviceInfo;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.it.Artifacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.ops4j.pax.exam.Option;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** Pool files and plugin jars that File Install finds. */
public class DeployedFilesIT extends WithBuffers {
  @Override
  String gracePeriod() {
    return "200ms";
  }

  @Override
  Option[] moreOptions() throws Exception {
    Path load = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "load");
    return options(
        url(location("org.apache.felix.fileinstall")),
        frameworkProperty("felix.fileinstall.dir").value(load.toString()),
        frameworkProperty("felix.fileinstall.poll").value("20"),
        frameworkProperty("felix.fileinstall.noInitialDelay").value("true"),
        frameworkProperty("felix.fileinstall.enableConfigSave").value("false"),
        systemProperty("rpcmem.library")
            .value(Artifacts.rpcmemStandIn().map(Path::toString).orElse("none")));
  }

  @Test
  public void editingOrDeletingAPoolsFileFreesNoBuffer() throws Exception {
    Path file = save("edited", "\uFEFF# mine\r\nMax Reserved = 64 MiB\r\n");
    Pool pool = pool("edited");
    assertThat(pool.spec()).isEqualTo(PoolSpec.named("edited").maxReserved(64 << 20));
    List<Sample> samples = Sample.assorted(pool);

    save("edited", "strategy = direct\nlimit = 1k\n");
    await("the moves", () -> pool.stats().movedBuffers() >= samples.size());
    assertThat(pool.spec()).isEqualTo(PoolSpec.named("edited").strategy("direct").limit(1024));
    assertThat(pool("edited")).isSameAs(pool);

    Files.delete(file);
    await("the service leaving", () -> services(Pool.class, named("edited")).isEmpty());
    await("the pool closing", () -> manager().pools().size() == services(Pool.class, null).size());
    assertThatIllegalStateException().isThrownBy(() -> pool.allocate(0));

    save("edited", "limit = 1m\n");
    pool("edited").allocate(8).release();
    samples.forEach(Sample::close);
  }

  @Test
  public void aBadValueIsLoggedWithItsKeyAndTheOldSettingsStay() throws Exception {
    save("typos", "limit = nonsense\n");
    log.awaitLineWith("dev.berth.pool~typos", "limit", "nonsense");
    save("typos", "limit = 8m\n");
    Pool pool = pool("typos");
    Map<String, String> typos =
        Map.of("maxReserved", "8q", "spill", "maybe", "strategy", "best-fat", "devices", "cpy:0");
    for (var typo : typos.entrySet()) {
      save("typos", "limit = 9m\n" + typo.getKey() + " = " + typo.getValue());
      log.awaitLineWith("dev.berth.pool~typos", typo.getKey(), typo.getValue(), "old settings");
      assertThat(pool.spec()).isEqualTo(PoolSpec.named("typos").limit(8 << 20));
    }
  }

  @Test
  public void theDefaultPoolTakesAFilesSettingsAndOutlivesTheFile() throws Exception {
    Pool pool = pool("default");
    Path file = save("default", "limit = 32MiB\n");
    await("the limit", () -> pool.spec().limit() == 32 << 20);
    Files.delete(file);
    await("the defaults", () -> pool.spec().limit() == Allocator.UNLIMITED);
    Sample.assorted(pool).forEach(Sample::close);
    assertThat(services(Pool.class, named("default"))).containsExactly(pool);
  }

  @Test
  public void savingItsFileReopensAPoolThatAnOperatorClosed() throws Exception {
    save("closed", "limit = 1m\n");
    Pool closed = pool("closed");
    admin().closePool("closed");
    save("closed", "limit = 20m\n");
    await("a new service", () -> !pool("closed").equals(closed));
    Sample.assorted(pool("closed")).forEach(Sample::close);
  }

  @Test
  public void aConfiguredPoolComesBackWithTheCore() throws Exception {
    Configuration configuration =
        service(ConfigurationAdmin.class).createFactoryConfiguration("dev.berth.pool", "?");
    configuration.update(FrameworkUtil.asDictionary(Map.of("name", "by-api", "limit", 1L << 30)));
    try (Sample _ = new Sample(pool("by-api"), 1000, 1)) {
      bundle(CORE).update();
      assertThat(pool("by-api").spec().limit()).isEqualTo(1L << 30);
    }
  }

  @Test
  public void buffersAreSpilledWhenNoDeviceIsLeftAndComeBackWithOne() throws Exception {
    List<Sample> samples = Sample.assorted(pool("default"));
    bundle(CPU).stop();
    awaitNothingDraining();
    assertThat(samples).allMatch(sample -> sample.buffer.info().isSpilled());
    samples.forEach(Sample::verify);
    bundle(CPU).start();
    samples.forEach(Sample::verifyPinned);
    samples.forEach(Sample::close);
  }

  @Test
  public void aDroppedJarAddsItsDeviceAndDeletingItDrainsTheDevice() throws Exception {
    assumeFalse("gcc is not installed", System.getProperty("rpcmem.library").equals("none"));
    save("npu", "devices = cpu:0\n");
    Pool pool = pool("npu");
    List<Sample> samples = Sample.assorted(pool);
    save("npu", "devices = npu:0\n");
    log.awaitLineWith("dev.berth.pool~npu", "waits", "npu:0");

    Path jar =
        deploy("rpcmem.jar", Files.readAllBytes(Artifacts.jar("berth-example-rpcmem-plugin")));
    awaitOn("npu:0", samples);
    DeviceInfo npu = pool.device();
    assertThat(npu.origin()).isEqualTo("dev.berth.example.rpcmem");
    save("npu", "devices = npu:0, cpu:0\n");
    await("the second device", () -> pool.spec().devices().size() == 2);

    Files.delete(jar);
    awaitOn("cpu:0", samples);
    await("the device closing", () -> npu.state() == DeviceInfo.State.CLOSED);
    samples.forEach(Sample::close);
  }

  private static void awaitOn(String device, List<Sample> samples) throws Exception {
    await(
        "the move to " + device,
        () -> samples.stream().allMatch(sample -> sample.buffer.device().name().equals(device)));
    samples.forEach(Sample::verify);
  }

  private Path save(String pool, String text) throws IOException {
    // A bare File Install takes a hyphen for the tilde of the configuration's name.
    return deploy("dev.berth.pool-" + pool + ".cfg", text.getBytes(UTF_8));
  }

  private Path deploy(String name, byte[] content) throws IOException {
    Path load = Path.of(context.getProperty("felix.fileinstall.dir"));
    Path whole = Files.write(Files.createTempFile(load.getParent(), "deploy", ".tmp"), content);
    return Files.move(whole, load.resolve(name), ATOMIC_MOVE);
  }
}
