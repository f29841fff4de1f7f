package dev.berth.example.rpcmem;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.berth.BerthException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** The library's two functions. It stays loaded for good, since buffers outlive the bundle. */
@SuppressWarnings("restricted")
final class Rpcmem {
  private static final int SYSTEM_HEAP = 25;
  private static final int DEFAULT_FLAGS = 1;

  private final MethodHandle alloc;
  private final MethodHandle free;

  Rpcmem(String library) {
    SymbolLookup symbols = SymbolLookup.libraryLookup(library, Arena.global());
    Linker linker = Linker.nativeLinker();
    alloc =
        linker.downcallHandle(
            symbols.findOrThrow("rpcmem_alloc"),
            FunctionDescriptor.of(ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT));
    free =
        linker.downcallHandle(
            symbols.findOrThrow("rpcmem_free"), FunctionDescriptor.ofVoid(ADDRESS));
  }

  /** Returns the memory, at address 0 if there is none. */
  MemorySegment alloc(int size) {
    try {
      return ((MemorySegment) alloc.invokeExact(SYSTEM_HEAP, DEFAULT_FLAGS, size))
          .reinterpret(size);
    } catch (Throwable e) {
      throw new BerthException("rpcmem_alloc failed", e);
    }
  }

  void free(MemorySegment memory) {
    try {
      free.invokeExact(memory);
    } catch (Throwable e) {
      throw new BerthException("rpcmem_free failed", e);
    }
  }
}
