package dev.berth.benchmarks.cuda;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.Request;
import dev.berth.Stream;
import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import java.util.OptionalLong;

/** Berth as a kernel's launcher uses it: each buffer is pinned on a stream, which costs a fence. */
record StreamSubject(Pool pool, Stream stream) implements Subject {
  @Override
  public Slots slots(int count) {
    Buffer[] buffers = new Buffer[count];
    long[] addresses = new long[count];
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        buffers[slot] = pool.allocate(Request.of(size).on(stream));
        try (Pin pin = buffers[slot].pin(stream)) {
          addresses[slot] = pin.address();
        }
      }

      @Override
      public void release(int slot) {
        buffers[slot].close();
      }

      @Override
      public long address(int slot) {
        return addresses[slot];
      }
    };
  }

  @Override
  public OptionalLong heldBytes() {
    return OptionalLong.of(pool.stats().reservedBytes());
  }
}
