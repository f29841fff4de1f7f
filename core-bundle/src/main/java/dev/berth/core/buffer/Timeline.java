package dev.berth.core.buffer;

import static java.util.Objects.requireNonNull;

import dev.berth.Stream;

/** A stream as buffers see it: work that completes in order, with numbered positions. */
public interface Timeline {
  /** Returns the timeline of an open stream. */
  static Timeline of(Stream stream) {
    if (!(requireNonNull(stream, "stream") instanceof Timeline timeline)) {
      throw new IllegalArgumentException(stream + " is not a stream of a MemoryManager");
    }
    timeline.requireOpen();
    return timeline;
  }

  /** Throws if the stream is closed. */
  void requireOpen();

  /** Returns a position behind all work queued so far. */
  long record();

  /** Returns, without waiting or throwing, whether the work before the position is complete. */
  boolean hasReached(long position);

  /** Waits until it is. */
  void await(long position);

  /** Queues a copy, or returns false if the stream's device cannot do it. */
  boolean tryQueue(Copy copy);
}
