package dev.berth.core.spill;

import dev.berth.core.report.Log;
import dev.berth.spi.Chunks;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * Bytes in memory from the C library. A shared arena would zero them first, and stop every thread
 * to free them.
 */
final class HostVault implements Vault {
  private final MemorySegment bytes;
  private final Runnable onFree;

  /** Linked on the first spill, which most programs never make. */
  private static final class Libc {
    static final MethodHandle MALLOC =
        link("malloc", FunctionDescriptor.of(ValueLayout.ADDRESS, ValueLayout.JAVA_LONG));
    static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(ValueLayout.ADDRESS));

    @SuppressWarnings("restricted")
    private static MethodHandle link(String name, FunctionDescriptor signature) {
      Linker linker = Linker.nativeLinker();
      return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
    }
  }

  private HostVault(MemorySegment bytes, Runnable onFree) {
    this.bytes = bytes;
    this.onFree = onFree;
  }

  /** Returns a vault, or null if the system has no memory for it. */
  @SuppressWarnings("restricted")
  static @Nullable HostVault allocate(long size, Runnable onFree) {
    MemorySegment start;
    try {
      start = (MemorySegment) Libc.MALLOC.invokeExact(size);
    } catch (Throwable e) {
      Log.warn("Cannot take host memory for a spill: " + e);
      return null;
    }
    return start.address() == 0 ? null : new HostVault(start.reinterpret(size), onFree);
  }

  MemorySegment bytes() {
    return bytes;
  }

  @Override
  public void read(long offset, MemorySegment into) {
    Chunks.copy(bytes.asSlice(offset, into.byteSize()), into);
  }

  @Override
  public void write(long offset, MemorySegment from) {
    Chunks.copy(from, bytes.asSlice(offset, from.byteSize()));
  }

  @Override
  public void fill(long offset, long length, byte value) {
    Chunks.fill(bytes.asSlice(offset, length), value);
  }

  @Override
  public void free() {
    try {
      Libc.FREE.invokeExact(bytes);
    } catch (Throwable e) {
      Log.warn("Cannot free the host memory of a spill: " + e);
    }
    onFree.run();
  }
}
