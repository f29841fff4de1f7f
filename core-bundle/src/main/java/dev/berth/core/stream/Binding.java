package dev.berth.core.stream;

import dev.berth.BerthException;
import dev.berth.DeviceLostException;
import dev.berth.DeviceUnavailableException;
import dev.berth.core.buffer.Copy;
import dev.berth.core.buffer.Resident;
import dev.berth.core.device.Driver;
import dev.berth.core.device.Generation;
import dev.berth.core.device.Guard;
import dev.berth.core.report.Log;
import dev.berth.spi.Fence;
import dev.berth.spi.Streams;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A native stream as one generation of its device runs it. Every call to the plugin is guarded.
 *
 * @param generation the device, which the binding holds
 * @param streams its capability, or null if it has none and does all work at once
 * @param handle the native stream
 * @param context what the handle belongs to
 */
record Binding(Generation generation, @Nullable Streams streams, long handle, long context) {

  /** Creates a native stream, or adopts the given one, and holds the generation. */
  static Binding open(Generation generation, OptionalLong adopted) {
    if (!generation.tryHold()) {
      throw new DeviceUnavailableException(generation + " has just closed; try again");
    }
    try {
      Streams streams = generation.driver().capability(Streams.class).orElse(null);
      if (streams == null) {
        if (adopted.isPresent()) {
          throw new UnsupportedOperationException(generation.name() + " has no native streams");
        }
        return new Binding(generation, null, 0, 0);
      }
      Guard guard = generation.driver().guard();
      long context = guard.call("name its context", streams::context);
      adopted.ifPresent(handle -> guard.run("adopt a stream", () -> streams.adoptStream(handle)));
      long handle = adopted.orElseGet(() -> guard.call("create a stream", streams::createStream));
      return new Binding(generation, streams, handle, context);
    } catch (RuntimeException e) {
      generation.drop();
      throw e;
    }
  }

  /** Returns a binding of the same stream to a successor, or null if it cannot run the stream. */
  @Nullable Binding on(Generation successor) {
    if (!successor.tryHold()) {
      return null;
    }
    try {
      Driver driver = successor.driver();
      Optional<Streams> next = driver.capability(Streams.class);
      if (streams == null) {
        return next.isEmpty() ? open(successor, OptionalLong.empty()) : null;
      }
      boolean sameContext =
          next.isPresent()
              && driver.guard().call("name its context", next.get()::context) == context;
      return sameContext ? open(successor, OptionalLong.of(handle)) : null;
    } finally {
      successor.drop();
    }
  }

  Guard guard() {
    return generation.driver().guard();
  }

  /** Returns a fence behind the queued work, or null if that work is complete. */
  @Nullable Fence record() {
    Streams queue = streams;
    if (queue != null) {
      try {
        return guard().call("record a fence", () -> queue.record(handle));
      } catch (DeviceLostException e) {
        throw e;
      } catch (BerthException e) {
        Log.warn(e.getMessage() + "; waiting for the whole device instead");
      }
    }
    generation.driver().synchronize();
    return null;
  }

  /** Queues a copy within this generation, or between it and host memory that a device holds. */
  boolean tryQueue(Copy copy) {
    Streams queue = streams;
    if (queue == null
        || copy.length() == 0
        || copy.overlaps()
        || !(copy.from() instanceof Resident from && copy.to() instanceof Resident to)) {
      return false;
    }
    long source = from.start() + copy.fromOffset();
    long target = to.start() + copy.toOffset();
    boolean fromHere = from.generation().equals(generation);
    boolean toHere = to.generation().equals(generation);
    if (fromHere && toHere) {
      return queue(
          () -> queue.copy(handle, from.region(), source, to.region(), target, copy.length()));
    }
    if (fromHere) {
      MemorySegment host = to.direct(copy.toOffset(), copy.length());
      return host != null && queue(() -> queue.read(handle, from.region(), source, host));
    }
    MemorySegment host = toHere ? from.direct(copy.fromOffset(), copy.length()) : null;
    return host != null && queue(() -> queue.write(handle, to.region(), target, host));
  }

  /** Destroys or forgets the idle native stream, and lets go of the generation. */
  void close(boolean destroy) {
    Streams queue = streams;
    if (queue != null && destroy) {
      guard().giveBackFinally("destroy a stream", () -> queue.destroyStream(handle));
    } else if (queue != null) {
      guard().giveBackFinally("forget a stream", () -> queue.forgetStream(handle));
    }
    generation.drop();
  }

  private boolean queue(Runnable copy) {
    guard().run("queue a copy", copy);
    return true;
  }
}
