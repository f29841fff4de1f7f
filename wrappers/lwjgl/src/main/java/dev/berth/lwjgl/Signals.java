package dev.berth.lwjgl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the JVM's signal handlers. PoCL and its LLVM install their own as they start, after which
 * {@code 7 / 0} no longer throws and a null check can end the process.
 */
public final class Signals {
  private static final int LAST_SIGNAL = 31;

  /** More than {@code struct sigaction} takes on any system. */
  private static final long ACTION_BYTES = 256;

  private static final @Nullable MethodHandle SIGACTION = findSigaction();

  private Signals() {}

  /** Runs a call that may start a driver, and then puts every handler back as it was. */
  public static synchronized <T> T preservedDuring(Supplier<T> call) {
    if (SIGACTION == null) {
      return call.get();
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment[] saved = new MemorySegment[LAST_SIGNAL + 1];
      for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
        MemorySegment action = arena.allocate(ACTION_BYTES, 16);
        saved[signal] = sigaction(SIGACTION, signal, NULL, action) ? action : NULL;
      }
      try {
        return call.get();
      } finally {
        for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
          // Fails for SIGKILL and SIGSTOP, which no driver can have changed either.
          sigaction(SIGACTION, signal, saved[signal], NULL);
        }
      }
    }
  }

  private static boolean sigaction(
      MethodHandle function, int signal, MemorySegment install, MemorySegment previous) {
    try {
      return (int) function.invokeExact(signal, install, previous) == 0;
    } catch (Throwable e) {
      throw new IllegalStateException("Cannot call sigaction", e);
    }
  }

  @SuppressWarnings("restricted")
  private static @Nullable MethodHandle findSigaction() {
    Linker linker = Linker.nativeLinker();
    FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, ADDRESS);
    return linker
        .defaultLookup()
        .find("sigaction")
        .map(address -> linker.downcallHandle(address, type))
        .orElse(null);
  }
}
