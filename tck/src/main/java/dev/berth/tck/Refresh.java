package dev.berth.tck;

import dev.berth.core.osgi.Preloader;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Does to a plugin what an OSGi refresh does: its class loader finds nothing any more. */
final class Refresh {
  private Refresh() {}

  /**
   * Returns a plugin whose bundle has been refreshed. The jars or folders of the suite and of the
   * plugin stand for the bundle. They are loaded anew, and a new suite creates the plugin.
   *
   * @param suite has a constructor without parameters
   * @param factory is not itself part of the bundle, such as {@code DeviceTck::createDevice}
   */
  static <S, T> T survivor(S suite, Function<S, T> factory) {
    List<URL> bundle = List.of(home(suite.getClass()), home(factory.apply(suite).getClass()));
    try (BundleLoader loader = new BundleLoader(bundle, suite.getClass().getClassLoader())) {
      var constructor = loader.loadClass(suite.getClass().getName()).getDeclaredConstructor();
      constructor.setAccessible(true);
      @SuppressWarnings("unchecked")
      T plugin = factory.apply((S) constructor.newInstance());
      List<String> classFiles = new ArrayList<>();
      for (URL part : bundle) {
        classFiles.addAll(classFilesIn(Path.of(part.toURI())));
      }
      Preloader.load(loader, classFiles);
      return plugin;
    } catch (IOException | ReflectiveOperationException | URISyntaxException e) {
      throw new IllegalStateException("Cannot load " + suite.getClass().getName() + " anew", e);
    }
  }

  private static URL home(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private static List<String> classFilesIn(Path home) throws IOException {
    if (!Files.isDirectory(home)) {
      try (FileSystem jar = FileSystems.newFileSystem(home)) {
        return classFilesIn(jar.getPath("/"));
      }
    }
    try (Stream<Path> files = Files.walk(home)) {
      return files
          .map(file -> home.relativize(file).toString().replace('\\', '/'))
          .filter(name -> name.endsWith(".class"))
          .toList();
    }
  }

  /** Looks in the bundle first. Once closed, it finds {@code java.*} and nothing else. */
  private static final class BundleLoader extends URLClassLoader {
    private volatile boolean refreshed;

    BundleLoader(List<URL> bundle, ClassLoader imports) {
      super("refreshed bundle", bundle.toArray(URL[]::new), imports);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      Class<?> known = findLoadedClass(name);
      if (known != null) {
        return known;
      }
      if (refreshed && !name.startsWith("java.")) {
        throw new ClassNotFoundException(name + " was first needed after the bundle's refresh");
      }
      return findResource(name.replace('.', '/') + ".class") == null
          ? getParent().loadClass(name)
          : findClass(name);
    }

    @Override
    public @Nullable URL getResource(String name) {
      return refreshed ? null : super.getResource(name);
    }

    @Override
    public void close() throws IOException {
      refreshed = true;
      super.close();
    }
  }
}
