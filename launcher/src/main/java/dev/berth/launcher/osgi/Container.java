package dev.berth.launcher.osgi;

import dev.berth.launcher.session.Client;
import dev.berth.launcher.session.GogoSession;
import dev.berth.launcher.session.Session;
import dev.berth.launcher.text.MarkedText;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;

/** A running Felix with the bundles of a distribution. Any thread may use it. */
public final class Container implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Container.class.getName());
  private static final String FILE_INSTALL = "org.apache.felix.fileinstall";
  private static final long STOP_MILLIS = 20_000;

  /** The packages that the launcher shares with the bundles. */
  private static final String SHARED =
      """
      org.apache.felix.service.command;org.apache.felix.service.command.annotations;version=1.0.0,
      org.osgi.service.cm;version=1.6.1,
      org.osgi.service.log;version=1.5.0,
      org.osgi.service.log.admin;version=1.0.0,
      picocli;version=4.7.7\
      """;

  /**
   * How a container is used.
   *
   * @param serving whether it runs unattended, so that standard error is its log
   * @param debug whether the log has debugging messages and stack traces
   */
  public record Options(boolean serving, boolean debug) {}

  private final Gogo gogo = new Gogo();
  private final Path storage;
  private final Options options;
  private final Framework framework;
  private final ContainerLog log;
  private boolean closed;

  private Container(Path home, Options options, PrintStream err)
      throws IOException, BundleException {
    this.options = options;
    // Each instance has its own storage, so that several can run at once.
    storage = Files.createTempDirectory("berth-");
    framework = new Felix(settings(home, storage, gogo));
    framework.init();
    log = new ContainerLog(framework.getBundleContext(), err, options);
    LogBridge.connect(log);
  }

  /**
   * Starts the distribution in a folder, and returns when its bundles and configuration are up. A
   * bundle that cannot start is logged. The container stops with the JVM at the latest.
   */
  public static Container start(Path home, Options options, PrintStream err)
      throws IOException, InterruptedException {
    // The first pool needs it, and it takes a tenth of the start, so let it overlap with Felix's.
    Thread.ofPlatform().daemon().start(ManagementFactory::getPlatformMBeanServer);
    try {
      Container container = new Container(home, options, err);
      Runtime.getRuntime().addShutdownHook(new Thread(container::close, "berth-shutdown"));
      container.startBundles(home.resolve("bundles"));
      return container;
    } catch (BundleException e) {
      throw new IOException("Felix cannot start: " + BundleCommands.describe(e), e);
    }
  }

  private static Map<String, Object> settings(Path home, Path storage, Gogo gogo) {
    Map<String, Object> settings = new HashMap<>();
    settings.put(Constants.FRAMEWORK_STORAGE, storage.toString());
    settings.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, SHARED.replace("\n", ""));
    settings.put("felix.systembundle.activators", List.of(gogo));
    settings.put("felix.log.level", "0"); // Its errors reach the log as framework events.
    settings.put("org.apache.felix.log.maxSize", "1000");
    settings.put("felix.fileinstall.dir", home.resolve("etc") + "," + home.resolve("load"));
    settings.put("felix.fileinstall.filter", "(?i)[^.].*\\.(jar|cfg|config)");
    settings.put("felix.fileinstall.tmpdir", storage.resolve("fileinstall").toString());
    settings.put("felix.fileinstall.poll", "500");
    settings.put("felix.fileinstall.noInitialDelay", "true");
    settings.put("felix.fileinstall.enableConfigSave", "false");
    settings.put("felix.fileinstall.configEncoding", MarkedText.NAME);
    settings.keySet().removeIf(key -> System.getProperty(key) != null);
    System.getProperties().forEach((key, value) -> settings.putIfAbsent(key.toString(), value));
    return settings;
  }

  private void startBundles(Path folder) throws IOException, BundleException, InterruptedException {
    framework.start();
    BundleContext context = framework.getBundleContext();
    List<Bundle> bundles = new ArrayList<>();
    for (Path jar : jarsInStartOrder(folder)) {
      try {
        bundles.add(context.installBundle(jar.toUri().toString()));
      } catch (BundleException e) {
        LOG.log(Level.WARNING, jar + " cannot be installed: " + BundleCommands.describe(e));
      }
    }
    for (Bundle bundle : bundles) {
      if (FILE_INSTALL.equals(bundle.getSymbolicName())) {
        TildeNames.register(context, bundle);
      }
      try {
        if (bundle.getHeaders().get(Constants.FRAGMENT_HOST) == null) {
          bundle.start();
        }
      } catch (BundleException e) {
        LOG.log(Level.WARNING, bundle + " cannot start: " + BundleCommands.describe(e));
      }
      if (bundle.equals(bundles.getFirst())) {
        log.listen();
      }
    }
    if (!ConfigurationBarrier.await(context)) {
      LOG.log(Level.WARNING, "the files in etc/ are still being applied");
    }
  }

  /** The log comes first to hear the rest; File Install last, as what it loads may need them. */
  private static List<Path> jarsInStartOrder(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".jar"))
          .sorted(Comparator.comparingInt(Container::rank).thenComparing(Comparator.naturalOrder()))
          .toList();
    }
  }

  private static int rank(Path jar) {
    String name = jar.getFileName().toString();
    if (name.startsWith("org.apache.felix.log")) {
      return 0;
    }
    if (name.startsWith(FILE_INSTALL)) {
      return 3;
    }
    return name.startsWith("org.") ? 1 : 2;
  }

  /** Opens a session, which the caller closes. */
  public Session openSession(Client client) {
    return new GogoSession(gogo.processor(), () -> framework.getState() == Bundle.ACTIVE, client);
  }

  /** Waits until the container has stopped, by {@link #close} or by the command {@code stop 0}. */
  public void awaitStop() throws InterruptedException {
    framework.waitForStop(0);
  }

  /** Stops the bundles and deletes the storage. A second caller waits for the first. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      log.flush();
      if (!options.serving() && !options.debug()) {
        log.mute(); // Buffers that a user allocated by hand are not leaks to report on leaving.
      }
      framework.stop();
      framework.waitForStop(STOP_MILLIS);
      try (Stream<Path> files = Files.walk(storage)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      }
    } catch (BundleException | IOException e) {
      LOG.log(Level.WARNING, "the container did not stop cleanly", e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
