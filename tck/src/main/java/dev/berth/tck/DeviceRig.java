package dev.berth.tck;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An open allocator for one check. Closing it hands back what the check took, newest first. */
final class DeviceRig implements AutoCloseable {
  static final int MIB = 1 << 20;

  final Device device;
  final CountedBudget budget = new CountedBudget();
  final DeviceAllocator memory;

  private final Arena host = Arena.ofAuto();
  private final Deque<Runnable> cleanUp = new ConcurrentLinkedDeque<>();

  DeviceRig(Device device) {
    this.device = device;
    this.memory = device.open(() -> budget);
  }

  static byte[] pattern(long seed, long size) {
    byte[] bytes = new byte[Math.toIntExact(size)];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  static Region granted(@Nullable Region region, long size) {
    if (region == null) {
      throw new AssertionError("A request for " + size + " bytes was refused");
    }
    return region;
  }

  static void assertBytes(MemorySegment actual, byte[] expected) {
    assertThat(Arrays.mismatch(actual.toArray(JAVA_BYTE), expected))
        .as("the offset of the first wrong byte")
        .isEqualTo(-1);
  }

  /** Runs a task on several threads at once, platform and virtual ones in turn. */
  static void onThreads(int count, Task task) throws InterruptedException, ExecutionException {
    try (ExecutorService platform = Executors.newCachedThreadPool();
        ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Future<Boolean>> runs =
          IntStream.range(0, count)
              .mapToObj(i -> (i % 2 == 0 ? platform : virtual).submit(task.numbered(i)))
              .toList();
      for (Future<Boolean> run : runs) {
        run.get();
      }
    }
  }

  <T> T capability(Class<T> type) {
    return memory.capability(type).orElseThrow();
  }

  void atEnd(Runnable step) {
    cleanUp.push(step);
  }

  Region region(long size) {
    return region(size, memory.alignment());
  }

  Region region(long size, long alignment) {
    Region region = granted(memory.allocate(size, alignment), size);
    atEnd(() -> memory.free(region));
    return region;
  }

  Region regionOf(byte[] bytes) {
    Region region = region(bytes.length);
    write(region, 0, bytes);
    return region;
  }

  /** Returns native memory that lives as long as the rig. */
  MemorySegment host(byte[] bytes) {
    return host.allocateFrom(JAVA_BYTE, bytes);
  }

  void write(Region region, long offset, byte[] bytes) {
    try (Arena arena = Arena.ofConfined()) {
      memory.write(region, offset, arena.allocateFrom(JAVA_BYTE, bytes));
    }
  }

  void assertHolds(Region region, long offset, byte[] expected) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment actual = arena.allocate(expected.length);
      memory.read(region, offset, actual);
      assertBytes(actual, expected);
    }
  }

  @Override
  public void close() {
    try (memory) {
      cleanUp.forEach(Runnable::run);
    }
    assertThat(budget.taken()).as("the host budget still taken after close()").isZero();
  }

  /** The work of one of several threads. */
  interface Task {
    void run(int thread) throws Exception;

    private Callable<Boolean> numbered(int thread) {
      return () -> {
        run(thread);
        return true;
      };
    }
  }
}
