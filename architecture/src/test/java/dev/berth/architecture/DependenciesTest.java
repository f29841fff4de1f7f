package dev.berth.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DependenciesTest {
  private static final DescribedPredicate<JavaClass> JDK =
      resideInAnyPackage("java..", "javax..", "jdk..", "com.sun.management..");
  private static final DescribedPredicate<JavaClass> COMPILE_TIME_ANNOTATIONS =
      resideInAnyPackage("org.jspecify..", "org.osgi.annotation..");
  private static final DescribedPredicate<JavaClass> OSGI = resideInAnyPackage("org.osgi..");

  private static final Map<Part, JavaClasses> CLASSES = new EnumMap<>(Part.class);

  @BeforeAll
  static void importClasses() {
    for (Part part : Part.values()) {
      CLASSES.put(
          part,
          new ClassFileImporter()
              .withImportOption(file -> file.contains("/dev/berth/"))
              .importPath(part.target().resolve("classes")));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aModuleKeepsToItsOwnPackages(Part part) {
    classes().should().resideInAnyPackage(part.ownPackages()).check(CLASSES.get(part));
  }

  @ParameterizedTest
  @EnumSource
  void aModuleUsesOnlyWhatItMay(Part part) {
    classes()
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(part.usablePackages()).or(JDK).or(COMPILE_TIME_ANNOTATIONS).or(OSGI))
        .check(CLASSES.get(part));
  }

  @ParameterizedTest
  @EnumSource
  void osgiTypesAppearOnlyInOsgiPackages(Part part) {
    noClasses()
        .that()
        .resideOutsideOfPackage("..osgi")
        .should()
        .dependOnClassesThat(OSGI.and(DescribedPredicate.not(COMPILE_TIME_ANNOTATIONS)))
        .check(CLASSES.get(part));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "LAUNCHER|TCK")
  void aLibraryWorksWithoutItsOsgiPackage(Part part) {
    noClasses()
        .that()
        .resideOutsideOfPackage("..osgi")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.berth..osgi")
        .check(CLASSES.get(part));
  }

  @ParameterizedTest
  @EnumSource
  void packagesFormNoCycle(Part part) {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES.get(part));
  }
}
