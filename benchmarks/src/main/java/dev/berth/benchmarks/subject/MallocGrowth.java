package dev.berth.benchmarks.subject;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How much more glibc's {@code malloc} holds than when this was created. The JVM's own use of it, a
 * few MiB for the compiler, counts too.
 */
final class MallocGrowth {
  // The indexes in struct mallinfo2, which is ten size_t.
  private static final int FIELDS = 10;
  private static final int IN_ARENAS = 0;
  private static final int IN_MAPPINGS = 4;

  private final Optional<MethodHandle> mallinfo =
      Linker.nativeLinker().defaultLookup().find("mallinfo2").map(MallocGrowth::link);
  private final long before = mallinfo.map(MallocGrowth::held).orElse(0L);

  /** Returns the growth, or nothing under another C library. */
  OptionalLong bytes() {
    return mallinfo.isPresent()
        ? OptionalLong.of(Math.max(0, held(mallinfo.get()) - before))
        : OptionalLong.empty();
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link(MemorySegment function) {
    var struct = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(FIELDS, JAVA_LONG));
    return Linker.nativeLinker().downcallHandle(function, FunctionDescriptor.of(struct));
  }

  private static long held(MethodHandle mallinfo) {
    try (Arena arena = Arena.ofConfined()) {
      var info = (MemorySegment) mallinfo.invokeExact((SegmentAllocator) arena);
      return info.getAtIndex(JAVA_LONG, IN_ARENAS) + info.getAtIndex(JAVA_LONG, IN_MAPPINGS);
    } catch (Throwable e) {
      throw new IllegalStateException("mallinfo2 failed", e);
    }
  }
}
