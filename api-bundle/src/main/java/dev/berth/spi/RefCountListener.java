package dev.berth.spi;

import dev.berth.Buffer;
import dev.berth.BufferInfo;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Sees every change of a buffer's count, in every pool. A slice shows only as the count that it
 * holds on its buffer.
 *
 * <p>It runs on the thread that made the change, under no lock, so on several threads at once. An
 * exception is logged and otherwise ignored. While there is no listener, no event is created.
 */
@ConsumerType
@FunctionalInterface
public interface RefCountListener {
  /** Reports one change. */
  void changed(Event event);

  /** What happened. Later releases may add constants, which a listener should ignore. */
  enum Change {
    /** A buffer was allocated. */
    ALLOCATED,
    /** Its count rose. */
    RETAINED,
    /** Its count fell. */
    RELEASED,
    /** Its count is 0 and no pin is open: it is leaving the books. */
    FREED,
    /** A request ran out of memory; the event's id is 0. */
    REFUSED
  }

  /** One change. Immutable, and safe to keep. */
  @ProviderType
  interface Event {
    /** Returns what happened. */
    Change change();

    /** Returns the pool's name. */
    String pool();

    /** Returns the path of the allocator that the buffer counts against. */
    String allocator();

    /** Returns the buffer's {@link BufferInfo#id()}. */
    long id();

    /** Returns the buffer's size as requested. */
    long size();

    /** Returns the count after the change. */
    int refCount();

    /** Returns the native handle of the stream that an allocation named, or else 0. */
    long stream();

    /**
     * Returns the application's handle, unless the change came through none. Keeping it strongly
     * hides a leak of that buffer from sampling.
     */
    Optional<Buffer> buffer();
  }
}
