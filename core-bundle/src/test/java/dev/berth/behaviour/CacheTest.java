package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The caches of small blocks, as an application sees them. */
class CacheTest extends Rig {
  @Test
  void aWarmLoopMakesNoDeviceCallAndSmallSizesSkipThePlacer() {
    Pool pool = hostPool();
    pool.allocate(100).close();
    long calls = pool.stats().deviceCalls();
    AtomicInteger placings = new AtomicInteger();
    strategy.hook = placings::incrementAndGet;

    for (int i = 0; i < 500; i++) {
      pool.allocate(100).close();
    }

    assertThat(placings).hasValue(0);
    assertThat(pool.stats().deviceCalls()).isEqualTo(calls);
  }

  @Test
  void virtualThreadsAddNoCacheMemory() {
    Pool pool = hostPool();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 20_000; i++) {
        threads.execute(() -> pool.allocate(KIB).close());
      }
    }
    assertThat(pool.stats().allocations()).isEqualTo(20_000);
    assertThat(pool.stats().cachedBytes()).isBetween(1L, (long) MIB);
    pool.trim();
    assertThat(pool.stats().reservedBytes()).isZero();
  }

  @Test
  void oneThreadNeverCachesMoreThan8Mib() {
    Pool pool = hostPool();
    List<Buffer> buffers = new ArrayList<>();
    for (int size = 64; size <= 32 * KIB; size += Math.max(64, size / 8)) {
      for (int i = 0; i < 70; i++) {
        buffers.add(pool.allocate(size));
      }
    }
    buffers.forEach(Buffer::close);

    assertThat(pool.stats().cachedBytes()).isBetween(4L * MIB, 8L * MIB);
  }

  @Test
  void blocksGetBackFromAThreadThatOnlyReleases() {
    Pool pool = hostPool();
    List<Buffer> buffers = patternedBuffers(pool, 60, KIB);
    assertThat(thrownOnAnotherThread(() -> buffers.forEach(Buffer::close))).isNull();
    AtomicInteger placings = new AtomicInteger();
    strategy.hook = placings::incrementAndGet;

    assertPatterns(patternedBuffers(pool, 30, KIB));

    assertThat(placings).hasValue(0);
    assertThat(pool.stats().liveBytes()).isEqualTo(30 * KIB);
  }

  @Test
  void aCachedBlockCannotTakeAPoolPastItsLimit() {
    Pool pool = hostPool();
    patternedBuffers(pool, 3, KIB).forEach(Buffer::close);
    admin.setLimit("tensors", 2 * KIB);

    patternedBuffers(pool, 2, KIB);

    assertThat(refusalOf(() -> pool.allocate(KIB))).isNotNull();
    assertThat(pool.stats().liveBytes()).isEqualTo(2 * KIB);
  }

  @Test
  void aBlocksNextBufferInheritsNothingFromItsLast() {
    Pool pool = hostPool();
    Buffer last = pool.child("child", KIB).allocate(Request.of(120).tagged("last"));
    long address = addressOf(last);
    last.close();

    Buffer next = pool.allocate(100);

    assertThat(addressOf(next)).isEqualTo(address);
    assertThat(next.info().tag()).isEmpty();
    assertThat(next.info().allocator()).isEqualTo("tensors");
    assertThat(next.size()).isEqualTo(100);
    assertThat(last.size()).isEqualTo(120);
  }

  @Test
  void aCachedBlocksBufferLeavesTheAccountThatItWasTransferredTo() {
    Pool pool = hostPool();
    Allocator child = pool.child("child", KIB);
    pool.allocate(100).close();
    Buffer buffer = pool.allocate(100);
    buffer.transferTo(child);

    buffer.close();

    assertThat(child.stats().liveBytes()).isZero();
    assertThat(pool.allocate(100).info().allocator()).isEqualTo("tensors");
  }

  @Test
  void aStaleHandleStaysDeadHoweverOftenItsBlockIsReused() {
    Pool pool = hostPool();
    Buffer stale = pool.allocate(100);
    stale.close();

    for (int i = 0; i < 1_100_000; i++) {
      try (Buffer _ = pool.allocate(100)) {
        assertThat(stale.refCount()).isZero();
      }
    }

    assertThatThrownBy(stale::close).isInstanceOf(IllegalStateException.class);
  }
}
