package dev.berth.cpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.berth.BerthException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** The C library's memory calls, on a 64-bit system. Pointers are passed as numbers. */
final class Libc {
  static final long MAP_FAILED = -1;
  static final int MADV_DONTNEED = 4;
  static final int MADV_HUGEPAGE = 14;

  private static final int PROT_READ_WRITE = 0x1 | 0x2;
  private static final int MAP_PRIVATE_ANONYMOUS_NORESERVE = 0x2 | 0x20 | 0x4000;

  private Libc() {}

  /** Returns the address, or 0. */
  static long malloc(long size) {
    try {
      return (long) Standard.MALLOC.invokeExact(size);
    } catch (Throwable e) {
      throw failure("malloc", e);
    }
  }

  static void free(long address) {
    try {
      Standard.FREE.invokeExact(address);
    } catch (Throwable e) {
      throw failure("free", e);
    }
  }

  /** Returns the address of private pages that nothing backs yet, or {@link #MAP_FAILED}. */
  static long mmap(long length) {
    try {
      return (long)
          Linux.MMAP.invokeExact(
              0L, length, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS_NORESERVE, -1, 0L);
    } catch (Throwable e) {
      throw failure("mmap", e);
    }
  }

  static boolean munmap(long address, long length) {
    try {
      return (int) Linux.MUNMAP.invokeExact(address, length) == 0;
    } catch (Throwable e) {
      throw failure("munmap", e);
    }
  }

  static boolean madvise(long address, long length, int advice) {
    try {
      return (int) Linux.MADVISE.invokeExact(address, length, advice) == 0;
    } catch (Throwable e) {
      throw failure("madvise", e);
    }
  }

  private static RuntimeException failure(String function, Throwable cause) {
    if (cause instanceof VirtualMachineError error) {
      throw error;
    }
    return new BerthException(
        "Cannot call "
            + function
            + ". Run Java with --enable-native-access=ALL-UNNAMED, or on the module path with"
            + " --enable-native-access=dev.berth.core,dev.berth.cpu.",
        cause);
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link(String name, FunctionDescriptor signature) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
  }

  /** Each group is linked on its first use, so only Linux looks for Linux's functions. */
  private static final class Standard {
    static final MethodHandle MALLOC = link("malloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG));
    static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(JAVA_LONG));
  }

  private static final class Linux {
    static final MethodHandle MMAP =
        link(
            "mmap",
            FunctionDescriptor.of(
                JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG));
    static final MethodHandle MUNMAP =
        link("munmap", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG));
    static final MethodHandle MADVISE =
        link("madvise", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT));
  }
}
