package dev.berth.tck;

import static dev.berth.tck.DeviceRig.MIB;
import static dev.berth.tck.DeviceRig.assertBytes;
import static dev.berth.tck.DeviceRig.pattern;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Fence;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The rules of {@link Streams} and {@link Fence}. */
final class StreamChecks {
  static final List<DeviceCheck> ALL =
      List.of(
          check(
              "a stream's work is done, in order, once its fence is awaited", StreamChecks::await),
          check("a fence passes only after the work before it", StreamChecks::poll),
          check("synchronize() waits for every stream", StreamChecks::synchronize),
          check("a fence outlives its stream", StreamChecks::outlives),
          check("several threads can await one fence", StreamChecks::threads),
          check("a successor can take a stream over", StreamChecks::handOver));

  private static final int SIZE = 2 * MIB;

  private StreamChecks() {}

  private static DeviceCheck check(String rule, ThrowingConsumer<DeviceRig> body) {
    return DeviceCheck.given(Streams.class, rule, body).onRealBytes();
  }

  private static void await(DeviceRig rig) {
    long stream = stream(rig);
    Runnable isDone = queueWork(rig, stream);
    Fence fence = fence(rig, stream);
    fence.await();
    isDone.run();
    assertThat(fence.hasPassed()).as("hasPassed() after await()").isTrue();
  }

  private static void poll(DeviceRig rig) throws InterruptedException {
    long stream = stream(rig);
    Runnable isDone = queueWork(rig, stream);
    Fence fence = fence(rig, stream);
    while (!fence.hasPassed()) {
      Thread.sleep(1);
    }
    isDone.run();
  }

  private static void synchronize(DeviceRig rig) {
    List<Runnable> areDone = List.of(queueWork(rig, stream(rig)), queueWork(rig, stream(rig)));
    rig.memory.synchronize();
    areDone.forEach(Runnable::run);
  }

  private static void outlives(DeviceRig rig) {
    Streams streams = rig.capability(Streams.class);
    long stream = streams.createStream();
    Fence fence = fence(rig, stream);
    fence.await();
    streams.destroyStream(stream);
    fence.await();
    assertThat(fence.hasPassed()).as("hasPassed()").isTrue();
  }

  private static void threads(DeviceRig rig) throws Exception {
    long stream = stream(rig);
    Runnable isDone = queueWork(rig, stream);
    Fence fence = fence(rig, stream);
    DeviceRig.onThreads(
        4,
        _ -> {
          fence.await();
          isDone.run();
        });
  }

  private static void handOver(DeviceRig rig) {
    Streams successor = rig.capability(Streams.class);
    long stream;
    try (DeviceRig old = new DeviceRig(rig.device)) {
      Streams predecessor = old.capability(Streams.class);
      if (predecessor.context() != successor.context()) {
        return;
      }
      stream = predecessor.createStream();
      successor.adoptStream(stream);
      predecessor.forgetStream(stream);
    }
    rig.atEnd(() -> successor.destroyStream(stream));
    Runnable isDone = queueWork(rig, stream);
    fence(rig, stream).await();
    isDone.run();
  }

  private static long stream(DeviceRig rig) {
    Streams streams = rig.capability(Streams.class);
    long stream = streams.createStream();
    rig.atEnd(() -> streams.destroyStream(stream));
    return stream;
  }

  private static Fence fence(DeviceRig rig, long stream) {
    Fence fence = rig.capability(Streams.class).record(stream);
    rig.atEnd(fence::close);
    return fence;
  }

  /** Queues a write, a copy and a read that depend on each other; the result asserts they ran. */
  private static Runnable queueWork(DeviceRig rig, long stream) {
    Streams streams = rig.capability(Streams.class);
    byte[] bytes = pattern(stream, SIZE);
    Region first = rig.regionOf(new byte[SIZE + 64]);
    Region second = rig.regionOf(new byte[SIZE + 64]);
    MemorySegment source = rig.host(bytes);
    MemorySegment result = rig.host(new byte[SIZE - 8]);
    // Even after a failed check, no work may be left to touch freed memory.
    rig.atEnd(rig.memory::synchronize);
    streams.write(stream, first, 3, source);
    streams.copy(stream, first, 3, second, 17, SIZE);
    streams.read(stream, second, 25, result);
    return () -> assertBytes(result, Arrays.copyOfRange(bytes, 8, SIZE));
  }
}
