package dev.berth.stress.device;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.berth.spi.Region;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The host memory behind a region. It comes from the C library, since closing a shared arena for
 * each region would stop all threads, and so hide races.
 *
 * @param bytes the region's bytes
 * @param start what the C library gave
 */
@SuppressWarnings("restricted")
record Backing(MemorySegment bytes, MemorySegment start) implements Region {
  private static final MethodHandle MALLOC =
      link("malloc", FunctionDescriptor.of(ADDRESS, JAVA_LONG));
  private static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(ADDRESS));

  /** Aligns as asked and never further, so that luck hides no lost alignment. */
  static Backing allocate(long size, long alignment) {
    try {
      MemorySegment start = (MemorySegment) MALLOC.invokeExact(size + 2 * alignment);
      long padding = (alignment - start.address()) & (2 * alignment - 1);
      return new Backing(start.reinterpret(padding + size).asSlice(padding), start);
    } catch (Throwable e) {
      throw new LinkageError("malloc failed", e);
    }
  }

  void free() {
    try {
      FREE.invokeExact(start);
    } catch (Throwable e) {
      throw new LinkageError("free failed", e);
    }
  }

  @Override
  public long size() {
    return bytes.byteSize();
  }

  @Override
  public long address() {
    return bytes.address();
  }

  private static MethodHandle link(String name, FunctionDescriptor signature) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
  }
}
