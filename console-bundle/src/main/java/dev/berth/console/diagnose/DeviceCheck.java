package dev.berth.console.diagnose;

import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.Sizes;
import dev.berth.Stream;
import dev.berth.admin.Admin;
import dev.berth.console.output.ProgressBar;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The steps of {@code check}. Each writes known bytes by one route, and reads them back. */
final class DeviceCheck {
  enum Verdict {
    PASSED,
    SKIPPED,
    FAILED
  }

  record Result(String step, Verdict verdict, double seconds, String note) {
    boolean failed() {
      return verdict == Verdict.FAILED;
    }
  }

  private static final int CHUNK = 1 << 20;

  private final MemoryManager manager;
  private final Pool pool;
  private final long size;

  DeviceCheck(MemoryManager manager, Pool pool, long size) {
    this.manager = manager;
    this.pool = pool;
    this.size = size;
  }

  List<Result> run(ProgressBar bar) {
    Map<String, Runnable> steps = new LinkedHashMap<>();
    steps.put("write and read", this::writeAndRead);
    steps.put("many sizes", this::manySizes);
    steps.put("fill", this::fill);
    steps.put("copy", this::copy);
    steps.put("copy on a stream", this::copyOnStream);
    steps.put("host access", this::hostAccess);
    steps.put("spill and return", this::spillAndReturn);
    steps.put("give back", this::giveBack);
    List<Result> results = new ArrayList<>();
    steps.forEach(
        (name, step) -> {
          bar.update(results.size(), steps.size(), name);
          results.add(attempt(name, step));
        });
    return results;
  }

  private static Result attempt(String name, Runnable step) {
    long start = System.nanoTime();
    Verdict verdict = Verdict.PASSED;
    String note = "";
    try {
      step.run();
    } catch (RuntimeException e) {
      verdict = e instanceof UnsupportedOperationException ? Verdict.SKIPPED : Verdict.FAILED;
      note = String.valueOf(e.getMessage());
    }
    return new Result(name, verdict, (System.nanoTime() - start) / 1e9, note);
  }

  private void writeAndRead() {
    try (Buffer buffer = patterned(size, 1)) {
      verify(buffer, 1);
    }
  }

  private void manySizes() {
    List<Buffer> buffers = new ArrayList<>();
    try {
      for (long next = 1; next < size / 2; next = next * 3 / 2 + 1) {
        buffers.add(patterned(next, next));
      }
      buffers.forEach(buffer -> verify(buffer, buffer.size()));
    } finally {
      buffers.forEach(Buffer::release);
    }
  }

  private void fill() {
    try (Buffer buffer = patterned(size, 2)) {
      buffer.fill((byte) 0xA5);
      verify(buffer, bytes -> Arrays.fill(bytes, (byte) 0xA5));
    }
  }

  private void copy() {
    try (Buffer source = patterned(size, 3);
        Buffer target = patterned(size, 4)) {
      source.copyTo(target);
      verify(target, 3);
    }
  }

  private void copyOnStream() {
    try (Stream stream = manager.createStream(pool.device().name());
        Buffer source = patterned(size, 5);
        Buffer target = patterned(size, 6)) {
      source.copyTo(0, target, 0, size, stream);
      verify(target, 5);
    }
  }

  private void hostAccess() {
    try (Buffer source = patterned(size, 7);
        Buffer target = patterned(size, 8)) {
      try (Pin from = source.pin();
          Pin to = target.pin()) {
        to.segment().copyFrom(from.segment());
      }
      verify(target, 7);
    }
  }

  private void spillAndReturn() {
    try (Buffer buffer = patterned(size, 9)) {
      if (Admin.of(manager).spill(pool.spec().name(), size).movedBuffers() == 0) {
        throw new BerthException("the buffer could not be spilled");
      }
      pool.trim();
      buffer.pin().close();
      verify(buffer, 9);
    }
  }

  private void giveBack() {
    pool.trim();
    long reserved = pool.stats().reservedBytes();
    if (reserved != 0) {
      throw new BerthException(Sizes.format(reserved) + " is still reserved");
    }
  }

  private Buffer patterned(long bytes, long seed) {
    Buffer buffer = pool.allocate(bytes);
    try {
      SplittableRandom random = new SplittableRandom(seed);
      for (long offset = 0; offset < bytes; offset += CHUNK) {
        byte[] chunk = new byte[(int) Math.min(CHUNK, bytes - offset)];
        random.nextBytes(chunk);
        buffer.write(offset, MemorySegment.ofArray(chunk));
      }
      return buffer;
    } catch (RuntimeException e) {
      buffer.release();
      throw e;
    }
  }

  private static void verify(Buffer buffer, long seed) {
    verify(buffer, new SplittableRandom(seed)::nextBytes);
  }

  private static void verify(Buffer buffer, Consumer<byte[]> pattern) {
    for (long offset = 0; offset < buffer.size(); offset += CHUNK) {
      byte[] expected = new byte[(int) Math.min(CHUNK, buffer.size() - offset)];
      byte[] found = new byte[expected.length];
      pattern.accept(expected);
      buffer.read(offset, MemorySegment.ofArray(found));
      int wrong = Arrays.mismatch(expected, found);
      if (wrong >= 0) {
        throw new BerthException("byte " + (offset + wrong) + " of " + buffer.size() + " is wrong");
      }
    }
  }
}
