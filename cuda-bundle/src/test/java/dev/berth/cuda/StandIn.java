package dev.berth.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Puts the stand-in driver of {@code src/test/c} in the place of NVIDIA's, and controls it. A test
 * that it extends fails if it breaks one of the driver's rules or leaves anything allocated.
 */
@SuppressWarnings("restricted")
final class StandIn implements BeforeEachCallback, AfterEachCallback {
  /** With {@code -Dberth.cuda=real} the TCK runs on the machine's GPUs, and other tests skip. */
  static final boolean REAL = "real".equals(System.getProperty("berth.cuda"));

  private static final List<String> RESOURCES =
      List.of("used 0", "used 1", "page-locked", "reservations", "streams", "events");

  private static SymbolLookup library;

  private Map<String, Long> before;

  /** The stand-in, unless the real driver was asked for. */
  static final class UnlessReal implements BeforeEachCallback, AfterEachCallback {
    private final StandIn standIn = new StandIn();

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
      if (!REAL) {
        standIn.beforeEach(context);
      }
    }

    @Override
    public void afterEach(ExtensionContext context) {
      standIn.afterEach(context);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) throws Exception {
    assumeFalse(REAL, "This test needs the stand-in driver");
    if (library == null) {
      // From now on the dynamic linker answers every request for libcuda.so.1 with this file.
      library = SymbolLookup.libraryLookup(build(), Arena.global());
    }
    reset();
    before = resources();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (before != null) {
      MemorySegment text =
          (MemorySegment) call("standInFirstViolation", FunctionDescriptor.of(ADDRESS));
      assertThat(text.reinterpret(256).getString(0)).as("the first rule broken").isEmpty();
      if (!context.getTags().contains("loses-a-gpu")) {
        assertThat(resources()).as("what the driver has handed out").isEqualTo(before);
      }
    }
  }

  /** Returns a figure of {@code figure_named} in core.c, or how often a function was called. */
  static long get(String name) {
    return (long) call("standInGet", FunctionDescriptor.of(JAVA_LONG, ADDRESS), text(name));
  }

  static void set(String name, long value) {
    call("standInSet", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG), text(name), value);
  }

  /** Makes the nth call of a function from now fail. */
  static void fail(String function, long nth, int result) {
    fail(function, nth, result, false);
  }

  /** Makes the next call of a function fail, and every later call in the same context. */
  static void failForGood(String function, int result) {
    fail(function, 1, result, true);
  }

  private static void fail(String function, long nth, int result, boolean sticks) {
    var type = FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_INT, JAVA_BOOLEAN);
    call("standInFail", type, text(function), nth, result, sticks);
  }

  /** Stops or restarts the work of a stream. */
  static void hold(long stream, boolean held) {
    call("standInHold", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_BOOLEAN), stream, held);
  }

  static void reset() {
    call("standInReset", FunctionDescriptor.ofVoid());
  }

  private static Map<String, Long> resources() {
    return RESOURCES.stream().collect(Collectors.toMap(name -> name, StandIn::get));
  }

  private static MemorySegment text(String text) {
    return Arena.ofAuto().allocateFrom(text);
  }

  private static Object call(String function, FunctionDescriptor type, Object... arguments) {
    try {
      return Linker.nativeLinker()
          .downcallHandle(library.findOrThrow(function), type)
          .invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new AssertionError(function, e);
    }
  }

  private static Path build() throws IOException, InterruptedException {
    boolean required = "true".equals(System.getenv("CI"));
    String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
    assumeTrue(required || system.equals("Linux amd64"), "The stand-in needs Linux on x86-64");
    Process gcc =
        new ProcessBuilder("sh", "src/test/c/build", "target/stand-in")
            .redirectErrorStream(true)
            .start();
    String output = new String(gcc.getInputStream().readAllBytes(), UTF_8);
    assumeTrue(required || gcc.waitFor() != 127, "The stand-in needs gcc: " + output);
    assertThat(gcc.waitFor()).as(output).isZero();
    return Path.of("target/stand-in/libcuda.so.1").toAbsolutePath();
  }
}
