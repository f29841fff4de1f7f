package dev.berth.stress.soak;

import dev.berth.Buffer;
import dev.berth.Pin;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * A buffer or slice beside the bytes that it must hold. Only its one owner changes them.
 *
 * @param buffer the handle
 * @param expected the model of its bytes, which a slice shares with its parent
 * @param birth what was asked for, where and when
 */
record Mirror(Buffer buffer, MemorySegment expected, Birth birth) {
  /** The origin of a buffer; {@code moment} is by the site's clock, before the request. */
  record Birth(Site site, long moment, long alignment) {}

  /** Starts with a model of zeros. */
  static Mirror of(Buffer buffer, Birth birth) {
    return new Mirror(buffer, MemorySegment.ofArray(new byte[(int) buffer.size()]), birth);
  }

  int size() {
    return (int) expected.byteSize();
  }

  Mirror slice(int offset, int length) {
    return new Mirror(
        buffer.slice(offset, length),
        expected.asSlice(offset, length),
        new Birth(birth.site, birth.moment, 1));
  }

  void write(int offset, byte[] bytes) {
    MemorySegment source = MemorySegment.ofArray(bytes);
    Repertoire.despiteFaults(() -> buffer.write(offset, source));
    expected.asSlice(offset).copyFrom(source);
  }

  void verify() {
    MemorySegment actual = MemorySegment.ofArray(new byte[size()]);
    Repertoire.despiteFaults(() -> buffer.read(0, actual));
    verify(actual);
  }

  void verify(MemorySegment actual) {
    long at = expected.mismatch(actual);
    if (at >= 0) {
      throw new AssertionError(
          "Changed bytes at offset %d of %s in %s: %s instead of %s"
              .formatted(
                  at, buffer, birth.site.pool(), excerpt(actual, at), excerpt(expected, at)));
    }
  }

  void verifyAlignment(Pin pin) {
    if (pin.address() % birth.alignment != 0) {
      throw new AssertionError(
          "%s lies at %#x on %s, but was aligned to %d"
              .formatted(buffer, pin.address(), pin.device(), birth.alignment));
    }
  }

  /** Returns whether a clear has killed the buffer, and fails if anything else has. */
  boolean wasCleared() {
    boolean dead = buffer.refCount() == 0;
    if (dead && !birth.site.wasClearedSince(birth.moment)) {
      throw new AssertionError(buffer + " died, though nobody released it");
    }
    return dead;
  }

  /** Releases the owner's count, unless a clear has. */
  void release() {
    try {
      buffer.close();
    } catch (IllegalStateException e) {
      if (!birth.site.wasClearedSince(birth.moment)) {
        throw e;
      }
    }
  }

  private static String excerpt(MemorySegment bytes, long at) {
    byte[] some = new byte[(int) Math.min(8, bytes.byteSize() - at)];
    MemorySegment.ofArray(some).copyFrom(bytes.asSlice(at, some.length));
    return Arrays.toString(some);
  }
}
