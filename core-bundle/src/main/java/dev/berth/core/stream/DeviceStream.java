package dev.berth.core.stream;

import static java.util.Objects.requireNonNull;

import dev.berth.BerthException;
import dev.berth.DeviceInfo;
import dev.berth.DeviceLostException;
import dev.berth.Stream;
import dev.berth.core.buffer.Copy;
import dev.berth.core.buffer.Timeline;
import dev.berth.core.device.Generation;
import dev.berth.core.plugin.Registry;
import dev.berth.spi.Fence;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stream and the fences recorded on it. Buffers keep only positions, so a buffer never keeps a
 * fence, or the plugin behind it, alive.
 */
final class DeviceStream implements Stream, Timeline {
  private final long handle;
  private final boolean ownsHandle;
  private final Consumer<DeviceStream> onClose;

  /** Guards the fields below. Not held while waiting for work, except to close or hand over. */
  private final ReentrantLock lock = new ReentrantLock();

  private final Deque<Checkpoint> checkpoints = new ArrayDeque<>();
  private long recorded;
  private volatile long reached;
  private volatile @Nullable Binding binding;

  DeviceStream(Binding binding, boolean ownsHandle, Consumer<DeviceStream> onClose) {
    this.binding = binding;
    this.handle = binding.handle();
    this.ownsHandle = ownsHandle;
    this.onClose = onClose;
  }

  @Override
  public DeviceInfo device() {
    return bound().generation();
  }

  @Override
  public long nativeHandle() {
    requireOpen();
    return handle;
  }

  @Override
  public void synchronize() {
    requireOpen();
    await(record());
  }

  @Override
  public void requireOpen() {
    bound();
  }

  @Override
  public long record() {
    lock.lock();
    try {
      Binding now = binding;
      if (now != null) {
        poll();
        Fence fence = now.record();
        if (fence == null) {
          advanceTo(recorded);
        } else {
          checkpoints.addLast(new Checkpoint(++recorded, fence, now));
        }
      }
      return recorded;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean hasReached(long position) {
    // The lock can be held for as long as the stream's work takes.
    if (position > reached && lock.tryLock()) {
      try {
        poll();
      } finally {
        lock.unlock();
      }
    }
    return position <= reached;
  }

  @Override
  public void await(long position) {
    Checkpoint checkpoint = position <= reached ? null : use(position);
    if (checkpoint == null) {
      return;
    }
    try {
      checkpoint.await();
    } catch (DeviceLostException e) {
      // The caller learns that the work was not done; after that nobody need wait for it.
      advanceTo(position);
      throw e;
    } finally {
      checkpoint.letGo();
    }
    advanceTo(position);
  }

  @Override
  public boolean tryQueue(Copy copy) {
    lock.lock();
    try {
      return bound().tryQueue(copy);
    } finally {
      lock.unlock();
    }
  }

  /** If waiting fails on a device that still runs, the stream stays open and its blocks safe. */
  @Override
  public void close() {
    finishWork();
    if (rebind(old -> null)) {
      onClose.accept(this);
    }
  }

  /** Moves the stream to the device's present generation, if it is on an old one and can. */
  void follow(Registry registry) {
    rebind(
        old -> {
          Generation present = registry.device(old.generation().name());
          boolean due = present != null && old.generation().state() == DeviceInfo.State.DRAINING;
          Binding next = due ? old.on(requireNonNull(present)) : null;
          return next == null ? old : next;
        });
  }

  @Override
  public String toString() {
    Binding now = binding;
    return now == null ? "closed stream" : "stream on " + now.generation().name();
  }

  /** Replaces the binding once its work is complete, and returns whether it did. */
  private boolean rebind(Function<Binding, @Nullable Binding> successor) {
    lock.lock();
    try {
      Binding old = binding;
      if (old == null) {
        return false;
      }
      Binding next = successor.apply(old);
      if (old.equals(next)) {
        return false;
      }
      try {
        finishWork();
      } catch (BerthException e) {
        if (next != null) {
          next.close(false);
        }
        throw e;
      }
      binding = next;
      old.close(next == null && ownsHandle);
      return true;
    } finally {
      lock.unlock();
    }
  }

  private void finishWork() {
    try {
      await(record());
    } catch (DeviceLostException e) {
      advanceTo(Long.MAX_VALUE);
    }
  }

  private @Nullable Checkpoint use(long position) {
    lock.lock();
    try {
      for (Checkpoint checkpoint : checkpoints) {
        if (checkpoint.position() == position) {
          checkpoint.use();
          return checkpoint;
        }
      }
      return null;
    } finally {
      lock.unlock();
    }
  }

  private void poll() {
    while (!checkpoints.isEmpty() && checkpoints.getFirst().hasPassed()) {
      advanceTo(checkpoints.getFirst().position());
    }
  }

  private void advanceTo(long position) {
    lock.lock();
    try {
      reached = Math.max(reached, Math.min(position, recorded));
      while (!checkpoints.isEmpty() && checkpoints.getFirst().position() <= position) {
        checkpoints.removeFirst().letGo();
      }
    } finally {
      lock.unlock();
    }
  }

  private Binding bound() {
    Binding now = binding;
    if (now == null) {
      throw new IllegalStateException("The stream is closed");
    }
    return now;
  }
}
