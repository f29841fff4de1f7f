package dev.berth.core.buffer;

import static java.util.Objects.requireNonNull;

import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.DeviceInfo;
import dev.berth.Pin;
import dev.berth.Stream;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a buffer and a slice share: a range of an allocation, and everything done to its bytes. */
public abstract sealed class BufferView implements Buffer permits BufferHandle, Slice {
  BufferView() {}

  /** Returns the core's view of a buffer that an application passed in. */
  public static BufferView of(Buffer buffer) {
    if (requireNonNull(buffer, "buffer") instanceof BufferView view) {
      return view;
    }
    throw new IllegalArgumentException(buffer + " is not a buffer of a MemoryManager");
  }

  /** Starts a call, and returns the whole buffer; a released slice throws. */
  public abstract BufferHandle enter();

  /** Returns where this view starts in the whole buffer. */
  abstract long start();

  /** Changes the count, or throws and changes nothing, and returns the new count. */
  abstract int change(CountChange change, int n);

  @Override
  public final Buffer retain() {
    return retain(1);
  }

  @Override
  public final Buffer retain(int n) {
    change(CountChange.RAISE, n);
    return this;
  }

  @Override
  public boolean release() {
    return release(1);
  }

  @Override
  public final boolean release(int n) {
    return change(CountChange.LOWER, n) == 0;
  }

  @Override
  public final void setRefCount(int n) {
    change(CountChange.SET, n);
  }

  @Override
  public final void close() {
    release();
  }

  @Override
  public final DeviceInfo device() {
    return info().device();
  }

  @Override
  public final BufferInfo info() {
    return enter().facts();
  }

  @Override
  public final Pin pin() {
    return openPin(null, false);
  }

  @Override
  public final Pin pin(Stream stream) {
    return openPin(Timeline.of(stream), false);
  }

  @Override
  public final Pin pinShared() {
    return openPin(null, true);
  }

  @Override
  public final void read(long offset, MemorySegment into) {
    requireUsable(into);
    if (into.isReadOnly()) {
      throw new IllegalArgumentException("Cannot read into a read-only segment");
    }
    access(offset, into.byteSize(), storage -> storage.read(start() + offset, into));
  }

  @Override
  public final void write(long offset, MemorySegment from) {
    requireUsable(from);
    access(offset, from.byteSize(), storage -> storage.write(start() + offset, from));
  }

  @Override
  public final void fill(byte value) {
    access(0, size(), storage -> storage.fill(start(), size(), value));
  }

  @Override
  public final void copyTo(Buffer target) {
    copyTo(0, target, 0, size());
  }

  @Override
  public final void copyTo(long offset, Buffer target, long targetOffset, long length) {
    copy(offset, of(target), targetOffset, length, null);
  }

  @Override
  public final void copyTo(
      long offset, Buffer target, long targetOffset, long length, Stream stream) {
    copy(offset, of(target), targetOffset, length, Timeline.of(stream));
  }

  @Override
  public final Buffer slice(long offset, long size) {
    BufferHandle whole = enter();
    requireRange(offset, size);
    retain();
    return new Slice(this, whole, start() + offset, size);
  }

  private Pin openPin(@Nullable Timeline timeline, boolean shared) {
    Allocation allocation = enter().pinResident();
    try {
      allocation.storage().generation().requireNotLost();
      awaitInherited(allocation, timeline);
    } catch (RuntimeException e) {
      allocation.unpin();
      throw e;
    }
    if (timeline == null) {
      allocation.expose();
    }
    return new PinHandle(allocation, start(), size(), timeline, shared);
  }

  private void access(long offset, long length, Consumer<Storage> action) {
    Allocation allocation = enter().pinAnywhere();
    try {
      requireRange(offset, length);
      allocation.awaitMarks();
      if (length > 0) {
        action.accept(allocation.storage());
      }
    } finally {
      allocation.unpin();
    }
  }

  private void copy(
      long offset, BufferView target, long targetOffset, long length, @Nullable Timeline timeline) {
    BufferHandle wholeTarget = target.enter();
    Allocation from = enter().pinAnywhere();
    try {
      Allocation to = wholeTarget.pinAnywhere();
      try {
        requireRange(offset, length);
        target.requireRange(targetOffset, length);
        long at = target.start() + targetOffset;
        run(
            new Copy(from.storage(), start() + offset, to.storage(), at, length),
            from,
            to,
            timeline);
      } finally {
        to.unpin();
      }
    } finally {
      from.unpin();
    }
  }

  private static void run(Copy copy, Allocation from, Allocation to, @Nullable Timeline timeline) {
    if (timeline != null) {
      awaitInherited(from, timeline);
      awaitInherited(to, timeline);
      if (timeline.tryQueue(copy)) {
        from.mark(timeline);
        to.mark(timeline);
        return;
      }
      timeline.await(timeline.record());
    }
    from.awaitMarks();
    to.awaitMarks();
    copy.run();
  }

  private static void awaitInherited(Allocation allocation, @Nullable Timeline own) {
    Marks marks = allocation.marks();
    if (marks != null) {
      marks.awaitInherited(own);
    }
  }

  private void requireRange(long offset, long length) {
    if (offset < 0 || length < 0 || length > size() - offset) {
      throw new IndexOutOfBoundsException(
          "%d bytes at offset %d do not lie in a buffer of %d bytes"
              .formatted(length, offset, size()));
    }
  }

  /** A driver sees only an address, so the segment's own checks must come first. */
  private static void requireUsable(MemorySegment segment) {
    if (!segment.isAccessibleBy(Thread.currentThread())) {
      throw new WrongThreadException("The segment is confined to another thread");
    }
    if (!segment.scope().isAlive()) {
      throw new IllegalStateException("The segment's arena or pin is closed");
    }
  }
}
