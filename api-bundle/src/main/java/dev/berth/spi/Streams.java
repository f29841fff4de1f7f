package dev.berth.spi;

import java.lang.foreign.MemorySegment;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The capability of queueing work. Streams are the driver's own handles, so the application's work
 * too. Threading is as for the allocator.
 */
@ConsumerType
public interface Streams {
  /**
   * Returns what the handles belong to, such as the driver's context. When a device is replaced by
   * one of the same name and context, its streams are handed to the successor, which is opened
   * before the old one closes.
   */
  long context();

  /** Creates a stream that runs its work in order. */
  long createStream();

  /** Destroys an idle stream that this allocator, or a predecessor, created. */
  void destroyStream(long stream);

  /**
   * Prepares for a stream made by the application or a predecessor.
   *
   * @throws IllegalArgumentException if it is unfit; the application gets this exception as it is
   */
  default void adoptStream(long stream) {}

  /** Ends the use of a stream that lives on: the application's, or one handed to a successor. */
  default void forgetStream(long stream) {}

  /** Returns a fence that passes once the work queued so far is complete. The caller closes it. */
  Fence record(long stream);

  /** Queues a copy between two ranges of this allocator that do not overlap. */
  void copy(long stream, Region from, long fromOffset, Region to, long toOffset, long length);

  /** Queues a copy to host memory, which stays valid until a later fence passes. */
  void read(long stream, Region region, long offset, MemorySegment into);

  /** Queues a copy from host memory, which stays valid until a later fence passes. */
  void write(long stream, Region region, long offset, MemorySegment from);
}
