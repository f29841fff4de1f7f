package dev.berth.tck;

import static dev.berth.tck.FlawedAllocator.bytes;

import dev.berth.spi.Fence;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** The streams of a {@link FlawedDevice}. Work runs as late as it may: when someone asks for it. */
final class LazyStreams implements Streams {
  private final FlawedDevice device;
  private final Map<Long, List<Runnable>> queues = new HashMap<>();
  private long lastHandle;

  LazyStreams(FlawedDevice device) {
    this.device = device;
  }

  @Override
  public long context() {
    return System.identityHashCode(this);
  }

  @Override
  public synchronized long createStream() {
    queues.put(++lastHandle, new ArrayList<>());
    return lastHandle;
  }

  @Override
  public synchronized void destroyStream(long stream) {
    queues.remove(stream);
  }

  @Override
  public void forgetStream(long stream) {
    if (device.has(Flaw.FORGETTING_DESTROYS)) {
      destroyStream(stream);
    }
  }

  @Override
  public Fence record(long stream) {
    return new Fence() {
      private final AtomicBoolean awaited = new AtomicBoolean();

      @Override
      public boolean hasPassed() {
        if (!device.has(Flaw.FENCE_PASSES_AT_ONCE)) {
          run(stream);
        }
        return true;
      }

      @Override
      public void await() {
        device.failIf(Flaw.FENCE_HAS_ONE_WAITER, awaited.getAndSet(true));
        run(stream);
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void copy(
      long stream, Region from, long fromOffset, Region to, long toOffset, long length) {
    queue(stream, bytes(from, fromOffset, length), bytes(to, toOffset, length));
  }

  @Override
  public void read(long stream, Region region, long offset, MemorySegment into) {
    queue(stream, bytes(region, offset, into.byteSize()), into);
  }

  @Override
  public void write(long stream, Region region, long offset, MemorySegment from) {
    queue(stream, from, bytes(region, offset, from.byteSize()));
  }

  synchronized void runAll() {
    queues.keySet().forEach(this::run);
  }

  private synchronized void queue(long stream, MemorySegment from, MemorySegment to) {
    queues.get(stream).add(() -> to.copyFrom(from));
  }

  private synchronized void run(long stream) {
    List<Runnable> work = queues.get(stream);
    device.failIf(Flaw.FENCE_DIES_WITH_STREAM, work == null);
    if (work != null) {
      (device.has(Flaw.STREAM_RUNS_OUT_OF_ORDER) ? work.reversed() : work).forEach(Runnable::run);
      work.clear();
    }
  }
}
