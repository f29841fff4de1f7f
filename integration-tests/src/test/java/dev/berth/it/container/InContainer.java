package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ops4j.pax.exam.CoreOptions.composite;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.junitBundles;
import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.CoreOptions.systemPackages;
import static org.ops4j.pax.exam.CoreOptions.url;

import dev.berth.it.Artifacts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.wiring.FrameworkWiring;

/** The base of tests that run as a bundle, in a framework of their own with Berth started. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public abstract class InContainer {
  static final String CORE = "berth-core";
  static final String CPU = "berth-cpu";
  static final String POOLS = "berth-pools";
  static final String CONSOLE = "berth-console";
  static final String CONSUMER = "berth-example-ds-consumer";

  private static final long PATIENCE_SECONDS = 60;
  private static final String BUNDLES =
      """
      org.osgi.util.function org.osgi.util.promise org.osgi.service.component
      org.apache.felix.log org.apache.felix.configadmin org.apache.felix.metatype
      org.apache.felix.scr org.apache.felix.gogo.runtime picocli fastcsv jackson-core
      berth-api berth-core berth-cpu berth-pools berth-trace berth-console
      """;

  @Inject BundleContext context;

  @Configuration
  public Option[] configuration() throws Exception {
    return options(
        junitBundles(),
        frameworkProperty("org.ops4j.pax.logging.DefaultServiceLog.level").value("WARN"),
        systemPackages("org.assertj.core.api", "org.assertj.core.api.iterable"),
        // Nothing on the class path may stand in for a class that a bundle cannot load.
        frameworkProperty("felix.bootdelegation.implicit").value("false"),
        frameworkProperty("osgi.compatibility.bootdelegation").value("false"),
        // Entries of the log keep service references, and on Equinox those keep class loaders.
        frameworkProperty("org.apache.felix.log.maxSize").value("0"),
        frameworkProperty("dev.berth.grace.period").value(gracePeriod()),
        frameworkProperty("dev.berth.host.budget").value("1GiB"),
        composite(
            Stream.of(BUNDLES.strip().split("\\s+"))
                .map(name -> url(location(name)))
                .toArray(Option[]::new)),
        composite(moreOptions()));
  }

  /** Long enough for a bundle to come back on a busy machine. */
  String gracePeriod() {
    return "30s";
  }

  Option[] moreOptions() throws Exception {
    return options();
  }

  static String location(String artifactId) {
    return Artifacts.jar(artifactId).toUri().toString();
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!condition.call()) {
      assertThat(deadline - System.nanoTime()).withFailMessage("Timed out: %s", what).isPositive();
      Thread.sleep(2);
    }
  }

  /** Returns the bundle, which it installs if it is not there. */
  Bundle bundle(String artifactId) throws BundleException {
    for (Bundle bundle : context.getBundles()) {
      if (bundle.getLocation().endsWith("/" + artifactId + ".jar")) {
        return bundle;
      }
    }
    return context.installBundle(location(artifactId));
  }

  void refresh(Bundle... bundles) throws InterruptedException {
    CountDownLatch done = new CountDownLatch(1);
    context
        .getBundle(0)
        .adapt(FrameworkWiring.class)
        .refreshBundles(Arrays.asList(bundles), _ -> done.countDown());
    assertThat(done.await(PATIENCE_SECONDS, TimeUnit.SECONDS)).as("refreshed").isTrue();
  }

  <S> S service(Class<S> type) throws Exception {
    return service(type, null);
  }

  <S> S service(Class<S> type, String filter) throws Exception {
    // A second look-up could fall between a service's leaving and its successor's coming.
    List<S> found = new ArrayList<>();
    await("a service " + type.getName() + " " + filter, () -> found.addAll(services(type, filter)));
    return found.getFirst();
  }

  <S> List<S> services(Class<S> type, String filter) throws InvalidSyntaxException {
    List<S> found = new ArrayList<>();
    for (var reference : context.getServiceReferences(type, filter)) {
      S service = context.getService(reference);
      if (service != null) {
        found.add(service);
      }
    }
    return found;
  }
}
