package dev.berth.benchmarks.allocate;

import dev.berth.benchmarks.subject.Slots;
import dev.berth.trace.event.Trace;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.format.Workload;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryUtil;

/** A trace decoded ahead, and followed by the release of what it leaves live. Immutable. */
public final class Script {
  private static final int RELEASE = -1;
  private static final int PAGE = 4096;

  private final int[] slots;
  private final int[] sizes;
  private final int peakEvent;

  /** Reads a file that {@code replay} reads, with no buffer above 2 GiB. */
  public Script(Path file) {
    Trace trace = Workload.read(InputFile.open(file), OptionalInt.empty()).trace();
    IntStream.Builder slotOf = IntStream.builder();
    IntStream.Builder sizeOf = IntStream.builder();
    BitSet live = new BitSet();
    for (Trace.Cursor at = trace.cursor(); at.next(); ) {
      slotOf.add(at.slot());
      sizeOf.add(at.isAllocation() ? Math.toIntExact(at.size()) : RELEASE);
      live.set(at.slot(), at.isAllocation());
    }
    live.stream().forEach(slotOf);
    live.stream().forEach(_ -> sizeOf.add(RELEASE));
    slots = slotOf.build().toArray();
    sizes = sizeOf.build().toArray();
    peakEvent = Math.toIntExact(trace.peak().event());
  }

  /** Returns the sum of all allocations. */
  public long allocatedBytes() {
    return Arrays.stream(sizes).filter(size -> size != RELEASE).asLongStream().sum();
  }

  int slotCount() {
    return Arrays.stream(slots).max().orElse(0) + 1;
  }

  /**
   * Plays every event, with a pause at the peak. {@code touch} writes to each new page of 4 KiB.
   */
  void play(Slots target, boolean touch, Runnable atPeak) {
    play(target, touch, 0, peakEvent + 1);
    atPeak.run();
    play(target, touch, peakEvent + 1, slots.length);
  }

  private void play(Slots target, boolean touch, int from, int to) {
    for (int event = from; event < to; event++) {
      if (sizes[event] == RELEASE) {
        target.release(slots[event]);
      } else {
        target.allocate(slots[event], sizes[event]);
        if (touch) {
          touch(target.address(slots[event]), sizes[event]);
        }
      }
    }
  }

  private static void touch(long address, int size) {
    for (long offset = 0; offset < size; offset += PAGE) {
      MemoryUtil.memPutByte(address + offset, (byte) 1);
    }
  }
}
