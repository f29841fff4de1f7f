package dev.berth.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static jcuda.driver.CUmemAccess_flags.CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
import static jcuda.driver.CUmemAllocationGranularity_flags.CU_MEM_ALLOC_GRANULARITY_MINIMUM;
import static jcuda.driver.CUmemAllocationType.CU_MEM_ALLOCATION_TYPE_PINNED;
import static jcuda.driver.CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE;
import static jcuda.driver.JCudaDriver.CU_MEMHOSTALLOC_DEVICEMAP;
import static jcuda.driver.JCudaDriver.CU_MEMHOSTALLOC_PORTABLE;

import dev.berth.BerthException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/**
 * The calls that JCuda 12.6 gets wrong, through FFM. Its {@code cuMemCreate} corrupts the Java
 * heap, its {@code cuMemSetAccess} and granularity query pass wrong values, and its {@code
 * cuMemHostAlloc} throws from 2 GiB up. Each method returns a {@code CUresult}, and leaves any
 * answer in {@code result[0]}. Thread-safe.
 */
final class DirectCalls {
  private final MethodHandle getGranularity;
  private final MethodHandle create;
  private final MethodHandle setAccess;
  private final MethodHandle hostAlloc;

  DirectCalls(SymbolLookup driver) {
    getGranularity = link(driver, "cuMemGetAllocationGranularity", JAVA_LONG, JAVA_LONG, JAVA_INT);
    hostAlloc = link(driver, "cuMemHostAlloc", JAVA_LONG, JAVA_LONG, JAVA_INT);
    create = link(driver, "cuMemCreate", JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    setAccess = link(driver, "cuMemSetAccess", JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
  }

  private interface Call {
    int make(Arena arena, long answer) throws Throwable;
  }

  int getGranularity(long[] result, int gpu) {
    return make(
        result,
        (arena, answer) ->
            (int)
                getGranularity.invokeExact(
                    answer, allocationOn(gpu, arena), CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  }

  int create(long[] result, long size, int gpu) {
    return make(
        result,
        (arena, answer) -> (int) create.invokeExact(answer, size, allocationOn(gpu, arena), 0L));
  }

  int grantAccess(long address, long size, int gpu) {
    return make(
        new long[1],
        (arena, _) -> (int) setAccess.invokeExact(address, size, accessFor(gpu, arena), 1L));
  }

  int hostAlloc(long[] result, long size) {
    int flags = CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP;
    return make(result, (_, answer) -> (int) hostAlloc.invokeExact(answer, size, flags));
  }

  /** A {@code CUmemAllocationProp}: type, handle types, location, and 16 bytes that stay zero. */
  private static long allocationOn(int gpu, Arena arena) {
    MemorySegment properties = arena.allocate(32, Long.BYTES);
    properties.setAtIndex(JAVA_INT, 0, CU_MEM_ALLOCATION_TYPE_PINNED);
    properties.setAtIndex(JAVA_INT, 2, CU_MEM_LOCATION_TYPE_DEVICE);
    properties.setAtIndex(JAVA_INT, 3, gpu);
    return properties.address();
  }

  /** A {@code CUmemAccessDesc}: location and flags. */
  private static long accessFor(int gpu, Arena arena) {
    return arena
        .allocateFrom(
            JAVA_INT, CU_MEM_LOCATION_TYPE_DEVICE, gpu, CU_MEM_ACCESS_FLAGS_PROT_READWRITE)
        .address();
  }

  private static int make(long[] result, Call call) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment answer = arena.allocate(JAVA_LONG);
      int status = call.make(arena, answer.address());
      result[0] = answer.get(JAVA_LONG, 0);
      return status;
    } catch (Throwable e) {
      throw new BerthException("Cannot call the CUDA driver: " + e, e);
    }
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link(SymbolLookup driver, String name, MemoryLayout... parameters) {
    return Linker.nativeLinker()
        .downcallHandle(driver.findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
  }
}
