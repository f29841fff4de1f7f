package dev.berth.core.stream;

import dev.berth.BerthException;
import dev.berth.DeviceLostException;
import dev.berth.core.report.Log;
import dev.berth.spi.Fence;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A fence at a position of its stream. It holds its generation, and closes when the stream and
 * every thread that waits on it have let go.
 */
final class Checkpoint {
  private final long position;
  private final Fence fence;
  private final Binding binding;
  private final AtomicInteger users = new AtomicInteger(1);

  /** Takes over the fence, from a caller whose binding is open. */
  Checkpoint(long position, Fence fence, Binding binding) {
    this.position = position;
    this.fence = fence;
    this.binding = binding;
    binding.generation().tryHold();
  }

  long position() {
    return position;
  }

  /** A lost device runs no more work, so its fences count as passed. */
  boolean hasPassed() {
    try {
      return binding.guard().call("query a fence", fence::hasPassed);
    } catch (DeviceLostException e) {
      return true;
    } catch (BerthException e) {
      Log.warn(String.valueOf(e.getMessage()));
      return false;
    }
  }

  void await() {
    binding.guard().run("wait for a fence", fence::await);
  }

  /** Adds a user; the caller holds the stream's lock, and the stream is still one. */
  void use() {
    users.incrementAndGet();
  }

  void letGo() {
    if (users.decrementAndGet() == 0) {
      binding.guard().giveBackFinally("close a fence", fence::close);
      binding.generation().drop();
    }
  }
}
