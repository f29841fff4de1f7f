package dev.berth;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An allocation with the rarer choices. Immutable: each choice returns a changed copy, so a request
 * can be kept and shared between threads.
 */
public final class Request {
  /** The largest buffer, 16 TiB. */
  public static final long MAX_SIZE = 1L << 44;

  /** The largest alignment, 1 GiB. */
  public static final long MAX_ALIGNMENT = 1L << 30;

  private final long size;
  private final long alignment;
  private final boolean zeroed;
  private final boolean failFast;
  private final @Nullable Stream stream;
  private final @Nullable String tag;

  private Request(
      long size,
      long alignment,
      boolean zeroed,
      boolean failFast,
      @Nullable Stream stream,
      @Nullable String tag) {
    this.size = size;
    this.alignment = alignment;
    this.zeroed = zeroed;
    this.failFast = failFast;
    this.stream = stream;
    this.tag = tag;
  }

  /**
   * Asks for {@code size} bytes; 0 gives an empty buffer.
   *
   * @throws IllegalArgumentException if the size is negative or above {@link #MAX_SIZE}
   */
  public static Request of(long size) {
    if (size < 0 || size > MAX_SIZE) {
      throw new IllegalArgumentException(
          "The size is " + size + ", but must be from 0 to " + MAX_SIZE + " bytes (16 TiB)");
    }
    return new Request(size, 1, false, false, null, null);
  }

  /**
   * Aligns the buffer's address, wherever it moves. The device's own alignment always holds too.
   *
   * @throws IllegalArgumentException unless it is a power of two up to {@link #MAX_ALIGNMENT}
   */
  public Request alignedTo(long alignment) {
    if (alignment <= 0 || alignment > MAX_ALIGNMENT || Long.bitCount(alignment) != 1) {
      throw new IllegalArgumentException(
          "The alignment is "
              + alignment
              + ", but must be a power of two from 1 to "
              + MAX_ALIGNMENT);
    }
    return new Request(size, alignment, zeroed, failFast, stream, tag);
  }

  /** Fills the buffer with zeros. */
  public Request zeroed() {
    return new Request(size, alignment, true, failFast, stream, tag);
  }

  /** Allows a block on which this stream, and no other, still has work queued. */
  public Request on(Stream stream) {
    return new Request(size, alignment, zeroed, failFast, requireNonNull(stream, "stream"), tag);
  }

  /** Fails rather than wait for a device or a stream, move a buffer, or call a listener. */
  public Request failFast() {
    return new Request(size, alignment, zeroed, true, stream, tag);
  }

  /** Labels the buffer in listings and leak reports. */
  public Request tagged(String tag) {
    return new Request(size, alignment, zeroed, failFast, stream, requireNonNull(tag, "tag"));
  }

  /** Returns the size in bytes. */
  public long size() {
    return size;
  }

  /** Returns the alignment asked for; 1 unless one was. */
  public long alignment() {
    return alignment;
  }

  /** Returns whether {@link #zeroed()} was chosen. */
  public boolean isZeroed() {
    return zeroed;
  }

  /** Returns whether {@link #failFast()} was chosen. */
  public boolean isFailFast() {
    return failFast;
  }

  /** Returns the stream that will use the buffer first, if one was named. */
  public Optional<Stream> stream() {
    return Optional.ofNullable(stream);
  }

  /** Returns the label, if one was given. */
  public Optional<String> tag() {
    return Optional.ofNullable(tag);
  }

  @Override
  public String toString() {
    return "Request of " + Sizes.format(size) + (tag == null ? "" : " for " + tag);
  }
}
