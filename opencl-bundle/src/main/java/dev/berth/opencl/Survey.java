package dev.berth.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.lwjgl.opencl.CL10.CL_DEVICE_AVAILABLE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_GLOBAL_MEM_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_MEM_ALLOC_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_NAME;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_CPU;
import static org.lwjgl.opencl.CL10.CL_PLATFORM_NAME;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL11.CL_DEVICE_HOST_UNIFIED_MEMORY;
import static org.lwjgl.opencl.CL20.CL_DEVICE_SVM_CAPABILITIES;
import static org.lwjgl.opencl.CL20.CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
import static org.lwjgl.opencl.CL20.CL_DEVICE_SVM_FINE_GRAIN_BUFFER;

import dev.berth.BerthException;
import dev.berth.lwjgl.Signals;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Lists the devices of every platform. It calls the loader through FFM, because starting LWJGL
 * takes half a second, which a program that never touches OpenCL should not pay.
 */
@SuppressWarnings("restricted")
final class Survey {
  private static final int MOST_HANDLES = 256;
  private static final long LONGEST_NAME = 4096;

  private final SymbolLookup loader;
  private final Arena arena;

  private Survey(SymbolLookup loader, Arena arena) {
    this.loader = loader;
    this.arena = arena;
  }

  /** Returns the available devices in the loader's order, or nothing if there is no loader. */
  static Optional<List<Hardware>> through(String library) {
    return Signals.preservedDuring(
        () -> {
          try (Arena arena = Arena.ofConfined()) {
            return open(library).map(loader -> new Survey(loader, arena).devices());
          }
        });
  }

  private static Optional<SymbolLookup> open(String library) {
    try {
      return Optional.of(SymbolLookup.libraryLookup(library, Arena.global()));
    } catch (IllegalArgumentException missing) {
      return Optional.empty();
    }
  }

  private List<Hardware> devices() {
    List<Hardware> found = new ArrayList<>();
    try {
      for (long platform : platforms()) {
        for (long device : devicesOf(platform)) {
          if (number(device, CL_DEVICE_AVAILABLE) != 0) {
            found.add(describe(platform, device));
          }
        }
      }
    } catch (Throwable e) {
      throw new BerthException("The OpenCL loader cannot list its devices: " + e, e);
    }
    return found;
  }

  private Hardware describe(long platform, long device) throws Throwable {
    long svm = number(device, CL_DEVICE_SVM_CAPABILITIES);
    return new Hardware(
        platform,
        device,
        info("clGetDeviceInfo", device, CL_DEVICE_NAME).getString(0).strip(),
        info("clGetPlatformInfo", platform, CL_PLATFORM_NAME).getString(0).strip(),
        (svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0,
        (svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0,
        (number(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0
            || number(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
        number(device, CL_DEVICE_GLOBAL_MEM_SIZE),
        number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  }

  private long[] platforms() throws Throwable {
    MemorySegment ids = arena.allocate(JAVA_LONG, MOST_HANDLES);
    MemorySegment count = arena.allocate(JAVA_INT);
    MethodHandle getPlatformIds =
        link("clGetPlatformIDs", FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, ADDRESS));
    return handles((int) getPlatformIds.invokeExact(MOST_HANDLES, ids, count), ids, count);
  }

  private long[] devicesOf(long platform) throws Throwable {
    MemorySegment ids = arena.allocate(JAVA_LONG, MOST_HANDLES);
    MemorySegment count = arena.allocate(JAVA_INT);
    MethodHandle getDeviceIds =
        link(
            "clGetDeviceIDs",
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT, ADDRESS, ADDRESS));
    return handles(
        (int) getDeviceIds.invokeExact(platform, CL_DEVICE_TYPE_ALL, MOST_HANDLES, ids, count),
        ids,
        count);
  }

  /** An empty list comes as an error, and one broken driver must not hide the others. */
  private static long[] handles(int status, MemorySegment ids, MemorySegment count) {
    long length = status == CL_SUCCESS ? Math.min(count.get(JAVA_INT, 0), MOST_HANDLES) : 0;
    return ids.asSlice(0, length * Long.BYTES).toArray(JAVA_LONG);
  }

  /** Returns a {@code cl_ulong}, or a value that is 0 exactly if a {@code cl_bool} is false. */
  private long number(long device, int key) throws Throwable {
    return info("clGetDeviceInfo", device, key).get(JAVA_LONG, 0);
  }

  /** Returns a property, or zeros if the driver predates it. */
  private MemorySegment info(String function, long object, int key) throws Throwable {
    MemorySegment value = arena.allocate(LONGEST_NAME + 1, Long.BYTES);
    MethodHandle getInfo =
        link(
            function,
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_LONG, ADDRESS, ADDRESS));
    int status = (int) getInfo.invokeExact(object, key, LONGEST_NAME, value, NULL);
    return status == CL_SUCCESS ? value : value.fill((byte) 0);
  }

  private MethodHandle link(String function, FunctionDescriptor type) {
    return Linker.nativeLinker().downcallHandle(loader.findOrThrow(function), type);
  }
}
