package dev.berth.architecture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.PackageMatchers;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class BundlesIT {
  static Stream<Part> bundles() {
    return Arrays.stream(Part.values()).filter(part -> part.folder().endsWith("-bundle"));
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void aBundleIsAlsoAModuleOfTheSameName(Part part) throws IOException {
    String name = "dev.berth." + part.name().toLowerCase(Locale.ROOT);

    assertThat(manifest(part).getValue("Bundle-SymbolicName")).isEqualTo(name);
    assertThat(module(part).name()).isEqualTo(name);
    assertThat(module(part).isAutomatic()).isFalse();
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void aBundleExportsOnlyWhatItPromises(Part part) throws IOException {
    assertThat(packages(part, "Export-Package")).allMatch(PackageMatchers.of(part.exports()));
    assertThat(
            module(part).exports().stream()
                .filter(e -> !e.isQualified())
                .map(ModuleDescriptor.Exports::source))
        .allMatch(PackageMatchers.of(part.exports()))
        .noneMatch(name -> name.startsWith("dev.berth.trace"));
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void aBundleNeedsNoAnnotationLibraryToRun(Part part) throws IOException {
    assertThat(packages(part, "Import-Package")).noneMatch(name -> name.contains(".annotation"));
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void theClassPathFindsTheSameServicesAsTheModulePath(Part part) throws IOException {
    try (JarFile jar = new JarFile(jar(part).toFile())) {
      for (ModuleDescriptor.Provides service : module(part).provides()) {
        ZipEntry list = jar.getEntry("META-INF/services/" + service.service());
        assertThat(list).as(service.service()).isNotNull();
        assertThat(new String(jar.getInputStream(list).readAllBytes(), UTF_8).lines())
            .containsAll(service.providers());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = "LAUNCHER", mode = EnumSource.Mode.EXCLUDE)
  void theBomListsEveryLibrary(Part part) {
    assertThat(Path.of("../bom/pom.xml"))
        .content()
        .contains(
            "<artifactId>" + artifact(part) + "</artifactId>",
            "<version>" + version() + "</version>");
  }

  private static List<String> packages(Part part, String header) throws IOException {
    String clauses = Objects.requireNonNullElse(manifest(part).getValue(header), "");
    return Arrays.stream(clauses.replaceAll("\"[^\"]*\"", "").split(","))
        .map(clause -> clause.replaceFirst(";.*", ""))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private static Attributes manifest(Part part) throws IOException {
    try (JarFile jar = new JarFile(jar(part).toFile())) {
      return jar.getManifest().getMainAttributes();
    }
  }

  private static ModuleDescriptor module(Part part) {
    return ModuleFinder.of(jar(part)).findAll().iterator().next().descriptor();
  }

  private static Path jar(Part part) {
    return part.target().resolve(artifact(part) + "-" + version() + ".jar");
  }

  private static String artifact(Part part) {
    return "berth-" + part.name().toLowerCase(Locale.ROOT);
  }

  private static String version() {
    return System.getProperty("berth.version");
  }
}
