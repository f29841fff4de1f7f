package dev.berth.cuda;

import static dev.berth.cuda.Gpus.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.Request;
import dev.berth.Stream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stream is held from the start. The stand-in objects if memory goes from under its work. */
class FencesTest extends WithManager {
  private Stream stream;

  @BeforeEach
  void holdAStream() {
    stream = memory.createStream("cuda:0");
    StandIn.hold(stream.nativeHandle(), true);
  }

  @AfterEach
  void closeTheStream() {
    if (stream != null) {
      resume();
      stream.close();
    }
  }

  private void resume() {
    StandIn.hold(stream.nativeHandle(), false);
  }

  /** Runs a call that must wait for the stream, and lets the stream go once it does. */
  private <T> T afterWaiting(Supplier<T> call) {
    CompletableFuture<T> result = CompletableFuture.supplyAsync(call);
    while (StandIn.get("waiting") == 0) {
      assertThat(result).isNotDone();
      LockSupport.parkNanos(100_000);
    }
    resume();
    return result.join();
  }

  private static long addressOf(Buffer buffer) {
    try (Pin pin = buffer.pin()) {
      return pin.address();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "cuda:0, 512, false", "cuda:0, 512, true", "cuda:0, 4194304, false", "cuda:0, 4194304, true",
    "cuda-host:0, 512, true", "cuda-host:0, 4194304, false", "cpu:0, 512, false",
        "cpu:0, 4194304, true"
  })
  void theSourceOfAQueuedCopyIsNeitherReusedNorUnmapped(String device, int size, boolean sliced) {
    try (Pool sources = pool(device);
        Pool targets = pool("cuda:0");
        Buffer target = targets.allocate(size)) {
      try (Buffer source = filled(sources, 1, size);
          Buffer used = sliced ? source.slice(0, size) : source.retain()) {
        used.copyTo(0, target, 0, size, stream);
      }

      filled(sources, 2, size).close();
      sources.trim();
      filled(sources, 3, size).close();

      resume();
      assertFilled(target, 1);
      sources.trim();
      assertThat(sources.stats().reservedBytes()).isZero();
    }
  }

  @Test
  void aPendingBlockIsReusedOnItsOwnStreamAlone() {
    try (Pool pool = pool("cuda:0");
        Stream other = memory.createStream("cuda:0");
        Buffer target = pool.allocate(MIB)) {
      long address;
      try (Buffer source = pool.allocate(MIB)) {
        address = addressOf(source);
        source.copyTo(0, target, 0, MIB, stream);
      }

      try (Buffer elsewhere = pool.allocate(Request.of(MIB).on(other));
          Buffer here = pool.allocate(Request.of(MIB).on(stream));
          Pin elsewherePin = elsewhere.pin(other);
          Pin herePin = here.pin(stream)) {
        assertThat(elsewherePin.address()).isNotEqualTo(address);
        assertThat(herePin.address()).isEqualTo(address);
      }
      resume();
    }
  }

  @Test
  void fencesReuseTheirEvents() {
    resume();
    for (int round = 0; round < 100; round++) {
      stream.synchronize();
    }

    assertThat(StandIn.get("cuEventRecord")).isEqualTo(100);
    assertThat(StandIn.get("cuEventCreate")).isOne();
  }

  @Test
  void aMoveWaitsForTheWorkOnASlice() {
    try (Pool pool = pool("cuda:0", "cuda:1");
        Pool host = pool("cuda-host:0");
        Buffer source = filled(host, 4, MIB);
        Buffer whole = pool.allocate(3 * MIB);
        Buffer slice = whole.slice(MIB, MIB)) {
      source.copyTo(0, slice, 0, MIB, stream);

      afterWaiting(() -> pool.moveTo("cuda:1"));

      assertThat(slice.device().name()).isEqualTo("cuda:1");
      assertFilled(slice, 4);
    }
  }

  @Test
  void blocksOfDifferentStreamsMergeOnceTheirFencesPass() {
    try (Pool pool = pool("cuda:0");
        Stream other = memory.createStream("cuda:0")) {
      try (Buffer first = pool.allocate(30 * MIB);
          Buffer second = pool.allocate(30 * MIB)) {
        first.copyTo(0, first, MIB, MIB, stream);
        second.copyTo(0, second, MIB, MIB, other);
      }

      try (Buffer both = afterWaiting(() -> pool.allocate(60 * MIB))) {
        assertThat(pool.stats().peakReservedBytes()).isEqualTo(both.size());
      }
    }
  }
}
