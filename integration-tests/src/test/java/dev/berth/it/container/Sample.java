package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.DeviceInfo;
import dev.berth.Pin;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A buffer, and the bytes that it must hold. */
final class Sample implements AutoCloseable {
  final Buffer buffer;

  private final byte[] expected;

  Sample(Allocator allocator, int size, long seed) {
    expected = new byte[size];
    buffer = allocator.allocate(size);
    rewrite(seed);
  }

  /** Returns samples of a cached size, a middling one and one of several pages. */
  static List<Sample> assorted(Allocator allocator) {
    return IntStream.of(1, 200, 70_000, 5 << 20)
        .mapToObj(size -> new Sample(allocator, size, size))
        .toList();
  }

  void rewrite(long seed) {
    new SplittableRandom(seed).nextBytes(expected);
    buffer.write(0, MemorySegment.ofArray(expected));
  }

  void verify() {
    MemorySegment actual = MemorySegment.ofArray(new byte[expected.length]);
    buffer.read(0, actual);
    assertSame(actual);
  }

  void verifyPinned() {
    try (Pin pin = buffer.pin()) {
      assertSame(pin.segment());
    }
  }

  boolean isOnAnActiveDevice() {
    return !buffer.info().isSpilled() && buffer.device().state() == DeviceInfo.State.ACTIVE;
  }

  @Override
  public void close() {
    verify();
    buffer.release();
  }

  private void assertSame(MemorySegment actual) {
    assertThat(actual.mismatch(MemorySegment.ofArray(expected)))
        .as("the first changed byte")
        .isEqualTo(-1);
  }
}
