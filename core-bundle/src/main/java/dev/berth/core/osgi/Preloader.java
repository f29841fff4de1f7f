package dev.berth.core.osgi;

import dev.berth.core.report.Log;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a bundle's code usable after a refresh, when its class loader finds nothing more.
 *
 * <p>The JVM asks a loader for each name only once, and remembers the answer. So it is enough to
 * ask now for the bundle's own classes and for all that they name, since the bundle that an import
 * comes from may be refreshed too. Nothing is initialised. The {@code java.*} packages, and with
 * them lambdas and string concatenation, need no help: frameworks always pass them to the JDK.
 */
public final class Preloader {
  private static final Pattern TYPE_IN_DESCRIPTOR = Pattern.compile("L([^;<>()\\[\\s]++)[;<]");

  private Preloader() {}

  /**
   * Loads the classes, and those that they name. One that is missing stays missing.
   *
   * @param classFiles resource names, such as {@code com/example/Npu.class}
   */
  public static void load(ClassLoader loader, Collection<String> classFiles) {
    Set<String> names = new HashSet<>();
    for (String file : classFiles) {
      try (InputStream in = loader.getResourceAsStream(file)) {
        if (in != null && !file.endsWith("-info.class")) {
          ClassFile.of().parse(in.readAllBytes()).constantPool().forEach(e -> collect(e, names));
        }
      } catch (IOException | IllegalArgumentException e) {
        Log.debug("Cannot read " + file + ": " + e);
      }
    }
    names.removeIf(name -> name.startsWith("java/"));
    for (String name : names) {
      try {
        Class.forName(name.replace('/', '.'), false, loader);
      } catch (ClassNotFoundException | LinkageError e) {
        // Compile-time annotations and optional imports, which the code already does without.
        Log.debug("Cannot preload " + name + ": " + e);
      }
    }
  }

  private static void collect(PoolEntry entry, Set<String> names) {
    if (entry instanceof ClassEntry type && !type.asInternalName().startsWith("[")) {
      names.add(type.asInternalName());
    } else if (entry instanceof Utf8Entry text) {
      Matcher types = TYPE_IN_DESCRIPTOR.matcher(text.stringValue());
      while (types.find()) {
        names.add(types.group(1));
      }
    }
  }
}
