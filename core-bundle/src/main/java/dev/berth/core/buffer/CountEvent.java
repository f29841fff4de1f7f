package dev.berth.core.buffer;

import dev.berth.Buffer;
import dev.berth.spi.RefCountListener;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One change of a buffer's count.
 *
 * @param change what happened
 * @param pool the pool's name
 * @param allocator the account's path
 * @param id the buffer's id
 * @param size its size as requested
 * @param refCount its count afterwards
 * @param stream the native stream that the request named, or 0
 * @param buffer the handle that the change came through
 */
public record CountEvent(
    RefCountListener.Change change,
    String pool,
    String allocator,
    long id,
    long size,
    int refCount,
    long stream,
    Optional<Buffer> buffer)
    implements RefCountListener.Event {

  /** Describes a change of an allocation, whose fields the caller knows to be stable. */
  public static CountEvent of(
      RefCountListener.Change change,
      Allocation allocation,
      int refCount,
      long stream,
      @Nullable Buffer buffer) {
    return new CountEvent(
        change,
        allocation.home().name(),
        allocation.account().path(),
        allocation.id(),
        allocation.size(),
        refCount,
        stream,
        Optional.ofNullable(buffer));
  }
}
