package dev.berth.launcher.osgi;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.apache.felix.service.command.Function;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * Commands for the life cycle of bundles that a script can rely on.
 *
 * <p>Felix's own, which remain as {@code felix:update} and so on, return a failure as if it were a
 * result, and their {@code refresh} returns before the refresh is done.
 */
final class BundleCommands {
  private static final String URL = "[a-zA-Z][\\w+.-]+:.+";

  private final BundleContext context;

  private interface Action {
    String run(Path directory, List<String> words) throws BundleException, IOException;
  }

  private interface Change {
    void apply(Bundle bundle) throws BundleException;
  }

  BundleCommands(BundleContext context) {
    this.context = context;
  }

  Map<String, Function> all() {
    return Map.of(
        "install", command("install FILE|URL...", 1, this::install),
        "start", command("start BUNDLE...", 1, (_, words) -> change(words, Bundle::start)),
        "stop", command("stop BUNDLE...", 1, (_, words) -> change(words, Bundle::stop)),
        "uninstall",
            command("uninstall BUNDLE...", 1, (_, words) -> change(words, Bundle::uninstall)),
        "update", command("update BUNDLE [FILE|URL]", 1, this::update),
        "refresh", command("refresh [BUNDLE...]", 0, (_, words) -> refresh(words)),
        "__complete", (_, _) -> names());
  }

  private static Function command(String usage, int leastWords, Action action) {
    return (session, arguments) -> {
      List<String> words =
          arguments.stream()
              .map(word -> word instanceof Bundle bundle ? bundle.getBundleId() : word)
              .map(String::valueOf)
              .toList();
      if (words.contains("--help")) {
        return "Usage: " + usage;
      }
      if (words.size() < leastWords || words.stream().anyMatch(word -> word.startsWith("-"))) {
        throw new IllegalArgumentException("usage: " + usage);
      }
      return uninterruptibly(action, session.currentDir(), words);
    };
  }

  /** An interrupt in the middle of an update would leave the bundle stopped. */
  private static String uninterruptibly(Action action, Path directory, List<String> words)
      throws Exception {
    CompletableFuture<String> result = new CompletableFuture<>();
    Runnable work =
        () -> {
          try {
            result.complete(action.run(directory, words));
          } catch (BundleException | IOException | RuntimeException | Error e) {
            result.completeExceptionally(e);
          }
        };
    Thread.ofPlatform().name("berth-bundle-command").start(work);
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof BundleException failure) {
        throw new BundleException(describe(failure));
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  /** Returns a failure's message together with that of its root cause. */
  static String describe(BundleException failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return failure.getMessage() + (root.equals(failure) ? "" : " (" + root + ")");
  }

  private String install(Path directory, List<String> words) throws BundleException, IOException {
    List<Long> ids = new ArrayList<>();
    for (String word : words) {
      ids.add(context.installBundle(locate(directory, word).toString()).getBundleId());
    }
    return ids.stream().map(id -> "Bundle ID: " + id).collect(Collectors.joining("\n"));
  }

  private String update(Path directory, List<String> words) throws BundleException, IOException {
    Bundle bundle = find(words.getFirst());
    switch (words.size()) {
      case 1 -> bundle.update();
      case 2 -> {
        try (InputStream jar = locate(directory, words.getLast()).toURL().openStream()) {
          bundle.update(jar);
        }
      }
      default -> throw new IllegalArgumentException("update takes one bundle at a time");
    }
    return "";
  }

  private String change(List<String> words, Change change) throws BundleException {
    for (Bundle bundle : words.stream().map(this::find).toList()) {
      change.apply(bundle);
    }
    return "";
  }

  private String refresh(List<String> words) {
    List<Bundle> bundles = words.isEmpty() ? null : words.stream().map(this::find).toList();
    CompletableFuture<Object> done = new CompletableFuture<>();
    context.getBundle().adapt(FrameworkWiring.class).refreshBundles(bundles, done::complete);
    done.join();
    return "";
  }

  private static URI locate(Path directory, String word) throws IOException {
    String name = word.replaceFirst("^file:(?!/)", "");
    if (name.matches(URL)) {
      return URI.create(name.replace(" ", "%20"));
    }
    Path file = directory.resolve(name).normalize();
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + ": no such file");
    }
    return file.toUri();
  }

  /** Finds a bundle by its id, its location or its symbolic name, where Berth's prefix may go. */
  private Bundle find(String word) {
    for (Bundle bundle : context.getBundles()) {
      if (word.equals(Long.toString(bundle.getBundleId()))
          || word.equals(bundle.getLocation())
          || word.equals(bundle.getSymbolicName())
          || ("dev.berth." + word).equals(bundle.getSymbolicName())) {
        return bundle;
      }
    }
    throw new IllegalArgumentException("no bundle '" + word + "'; `lb -s` lists the bundles");
  }

  private List<String> names() {
    return Arrays.stream(context.getBundles())
        .map(Bundle::getSymbolicName)
        .filter(Objects::nonNull)
        .toList();
  }
}
