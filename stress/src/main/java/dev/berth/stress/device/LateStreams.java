package dev.berth.stress.device;

import dev.berth.spi.Fence;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import java.lang.foreign.MemorySegment;

/** The streams of a {@link StrictDevice}. Queued work checks its ranges when it runs at last. */
final class LateStreams implements Streams {
  private final StrictDevice device;
  private final StrictAllocator allocator;

  LateStreams(StrictDevice device, StrictAllocator allocator) {
    this.device = device;
    this.allocator = allocator;
  }

  @Override
  public long context() {
    return System.identityHashCode(device);
  }

  @Override
  public long createStream() {
    return allocator.call(
        Call.CREATE_STREAM,
        () -> {
          device.queues.put(++device.lastStream, new LateQueue());
          return device.lastStream;
        });
  }

  @Override
  public void destroyStream(long stream) {
    allocator.run(
        Call.DESTROY_STREAM,
        () -> {
          device.breaches.require(device.queue(stream).isIdle(), "a busy stream was destroyed");
          device.queues.remove(stream);
        });
  }

  @Override
  public void adoptStream(long stream) {
    allocator.run(Call.ADOPT_STREAM, () -> device.queue(stream));
  }

  @Override
  public void forgetStream(long stream) {
    allocator.run(Call.FORGET_STREAM, () -> device.queue(stream));
  }

  @Override
  public Fence record(long stream) {
    return allocator.call(Call.RECORD_FENCE, () -> new LateFence(device.queue(stream)));
  }

  @Override
  public void copy(
      long stream, Region from, long fromOffset, Region to, long toOffset, long length) {
    queue(Call.QUEUE_COPY, stream, () -> allocator.copyNow(from, fromOffset, to, toOffset, length));
  }

  @Override
  public void read(long stream, Region region, long offset, MemorySegment into) {
    queue(
        Call.QUEUE_READ,
        stream,
        () -> into.copyFrom(allocator.bytes(region, offset, into.byteSize())));
  }

  @Override
  public void write(long stream, Region region, long offset, MemorySegment from) {
    queue(
        Call.QUEUE_WRITE,
        stream,
        () -> allocator.bytes(region, offset, from.byteSize()).copyFrom(from));
  }

  private void queue(Call call, long stream, Runnable work) {
    allocator.run(call, () -> device.queue(stream).add(work));
  }

  private final class LateFence implements Fence {
    private final LateQueue queue;
    private final long position;
    private boolean closed;

    LateFence(LateQueue queue) {
      this.queue = queue;
      this.position = queue.end();
      device.fences++;
    }

    @Override
    public boolean hasPassed() {
      return allocator.call(Call.QUERY_FENCE, () -> whileOpen().hasReached(position));
    }

    @Override
    public void await() {
      allocator.run(Call.AWAIT_FENCE, () -> whileOpen().runTo(position));
    }

    @Override
    public void close() {
      allocator.run(
          Call.CLOSE_FENCE,
          () -> {
            whileOpen();
            closed = true;
            device.fences--;
          });
    }

    private LateQueue whileOpen() {
      device.breaches.require(!closed, "a fence was used after it was closed");
      return queue;
    }
  }
}
