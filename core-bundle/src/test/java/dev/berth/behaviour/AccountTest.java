package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Allocator;
import dev.berth.AllocatorStats;
import dev.berth.Buffer;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.OutOfDeviceMemoryException.Cap;
import dev.berth.OutOfDeviceMemoryException.Figure;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.core.manager.Manager;
import dev.berth.core.manager.Tenant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccountTest extends Rig {
  @Test
  void aBufferCountsAgainstEveryAllocatorAboveIt() {
    Allocator model = hostPool().child("model", 1000);
    Allocator layer = model.child("layer", Allocator.UNLIMITED);
    layer.allocate(600);

    OutOfDeviceMemoryException refusal = refusalOf(() -> layer.allocate(401));

    assertThat(refusal.cap()).isEqualTo(Cap.LIMIT);
    assertThat(refusal.allocator()).isEqualTo("tensors/model");
    assertThat(refusal.figure(Figure.CAP_BYTES)).isEqualTo(1000);
    assertThat(refusal)
        .hasMessageContainingAll("to tensors/model/layer (AccountTest.java:", "layer 600 B");
    layer.allocate(400);
    assertThat(admin.allocators())
        .map(books -> books.name() + " " + books.liveBytes() + " " + books.peakLiveBytes())
        .containsExactly(
            "tensors 1000 1000", "tensors/model 1000 1000", "tensors/model/layer 1000 1000");
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "model/layer"})
  void aNameThatIsNotOneStepOfAPathIsRefused(String name) {
    assertThatThrownBy(() -> hostPool().child(name, 1000))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("'" + name + "'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tensors", "tensors/model"})
  void loweringALimitFreesNothingAndRefusesUntilUseIsBelowIt(String path) {
    Allocator model = hostPool().child("model", Allocator.UNLIMITED);
    List<Buffer> buffers = patternedBuffers(model, 4, 100);

    admin.setLimit(path, 250);
    buffers.get(0).close();
    assertThat(refusalOf(() -> model.allocate(100))).isNotNull();
    buffers.get(1).close();

    model.allocate(50);
    assertThat(refusalOf(() -> model.allocate(1))).isNotNull();
    assertPatterns(buffers);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tensors", "tensors/model", "tensors/model/layer"})
  void threadsTogetherFillALimitExactly(String path) {
    Allocator layer =
        hostPool().child("model", Allocator.UNLIMITED).child("layer", Allocator.UNLIMITED);
    admin.setLimit(path, 1000 * 64);
    Supplier<Integer> fill =
        () -> {
          int got = 0;
          while (refusalOf(() -> layer.allocate(64)) == null) {
            got++;
          }
          return got;
        };
    var threads = IntStream.range(0, 4).mapToObj(_ -> onAnotherThread(fill)).toList();

    assertThat(threads.stream().mapToInt(CompletableFuture::join).sum()).isEqualTo(1000);
    assertThat(admin.allocators()).map(AllocatorStats::liveBytes).containsOnly(1000L * 64);
    assertThat(admin.allocators())
        .filteredOn(books -> books.name().equals(path))
        .map(AllocatorStats::peakLiveBytes)
        .containsExactly(1000L * 64);
  }

  @Test
  void thePeakIsExactWhenOtherThreadsRelease() {
    Pool pool = hostPool();
    for (int round = 0; round < 20; round++) {
      List<Buffer> buffers = patternedBuffers(pool, 100, 64);
      assertThat(thrownOnAnotherThread(() -> buffers.forEach(Buffer::close))).isNull();
    }
    assertThat(pool.stats().peakLiveBytes()).isEqualTo(100 * 64);
  }

  @Test
  void aTenantAtItsLimitNeitherEvictsNorWaitsForAnother() {
    Pool pool = memory.createPool(on("gpu:0").maxReserved(4 * MIB).option("spill", "true"));
    Allocator greedy = pool.child("greedy", MIB);
    greedy.allocate(MIB);
    Allocator other = pool.child("other", Allocator.UNLIMITED);
    other.allocate(2 * MIB);
    CountDownLatch placing = new CountDownLatch(1);
    CountDownLatch resume = new CountDownLatch(1);
    strategy.hook =
        () -> {
          placing.countDown();
          await(resume);
        };
    var slow = onAnotherThread(() -> other.allocate(MIB));
    await(placing);

    assertThat(refusalOf(() -> greedy.allocate(2 * MIB)).cap()).isEqualTo(Cap.LIMIT);

    resume.countDown();
    assertThat(slow.join().size()).isEqualTo(MIB);
    assertThat(pool.stats().spilledBytes()).isZero();
  }

  @Test
  void aTransferMovesTheChargeAndNeedsNoRoomInTheCommonParent() {
    Allocator parent = hostPool().child("parent", 100);
    Allocator from = parent.child("from", 100);
    Allocator to = parent.child("to", 100);
    Buffer buffer = from.allocate(100);

    assertThat(refusalOf(() -> buffer.transferTo(parent.child("small", 99)))).isNotNull();
    buffer.transferTo(to);

    assertThat(List.of(parent, from, to))
        .map(a -> a.stats().liveBytes())
        .containsExactly(100L, 0L, 100L);
    Pool foreign = memory.createPool(PoolSpec.named("foreign").on("gpu:0").strategy("first-fit"));
    assertThatThrownBy(() -> buffer.transferTo(foreign)).hasMessageContaining("not in that pool");
    buffer.close();
    assertThat(List.of(parent, from, to)).map(a -> a.stats().liveBytes()).containsOnly(0L);
  }

  @Test
  void aRequestThatLosesARaceForTheLastRoomIsNotCounted() {
    Allocator task = hostPool().child("tenant", 1000).child("task", Allocator.UNLIMITED);
    Supplier<Long> contend =
        () ->
            IntStream.range(0, 20_000)
                .filter(_ -> refusalOf(() -> task.allocate(1000).close()) == null)
                .count();
    var threads = List.of(onAnotherThread(contend), onAnotherThread(contend));

    long met = threads.stream().mapToLong(CompletableFuture::join).sum();

    assertThat(admin.allocators()).map(AllocatorStats::allocations).containsOnly(met);
  }

  @Test
  void aRefusedTransferLeavesNoMarkOnTheBooks() {
    Pool pool = hostPool();
    Allocator to = pool.child("parent", 99).child("to", Allocator.UNLIMITED);

    assertThat(refusalOf(() -> pool.allocate(100).transferTo(to))).isNotNull();

    assertThat(List.of(to.stats().peakLiveBytes(), to.stats().allocations())).containsOnly(0L);
  }

  @Test
  void aClosedAllocatorIsListedUntilItsLastBufferGoes() {
    Allocator task = hostPool().child("task", Allocator.UNLIMITED);
    Allocator step = task.child("step", Allocator.UNLIMITED);
    Buffer buffer = step.allocate(Request.of(100).tagged("forgotten"));
    task.close();

    eventuallyLogged("tensors/task closed with 1 buffer(s)", "forgotten");
    assertThatThrownBy(() -> step.allocate(1)).isInstanceOf(IllegalStateException.class);
    assertThat(admin.allocators()).hasSize(3);
    buffer.close();
    assertThat(admin.allocators()).hasSize(1);
  }

  @Test
  void aMillionChildrenLeaveTheHeapFlat() {
    Pool pool = hostPool();
    long before = usedHeap();
    for (int i = 0; i < 1_000_000; i++) {
      try (Allocator task = pool.child("task-" + i, KIB)) {
        task.allocate(64).close();
      }
    }
    assertThat(usedHeap() - before).isLessThan(2 * MIB);
  }

  @Test
  void reclaimingATenantLeavesTheOthersAlone() {
    Pool pool = hostPool();
    Buffer gone = pool.child("gone", KIB).allocate(100);
    Buffer kept = pool.child("kept", KIB).allocate(100);
    admin.reclaim("tensors/gone");
    assertThat(List.of(gone, kept)).map(Buffer::refCount).containsExactly(0, 1);
  }

  @Test
  void aTenantHasItsOwnAccountAndCannotCloseWhatIsShared() {
    Pool pool = hostPool();
    Buffer others = pool.allocate(64);
    Tenant tenant = ((Manager) memory).tenant("com.acme");
    Pool view = tenant.pool("tensors");
    view.clear();
    view.close();
    tenant.close();
    Buffer own = view.allocate(64);

    tenant.stop();

    eventuallyLogged("tensors/com.acme closed with 1 buffer(s)");
    assertThat(List.of(others, own)).map(Buffer::refCount).containsOnly(1);
    assertThat(memory.pools()).containsExactly(pool);
  }

  @Test
  void aTenantCannotShedItsLimitByRestarting() {
    hostPool();
    Tenant first = ((Manager) memory).tenant("com.acme");
    first.pool("tensors");
    admin.setLimit("tensors/com.acme", KIB);
    first.stop();

    Pool again = ((Manager) memory).tenant("com.acme").pool("tensors");

    assertThat(refusalOf(() -> again.allocate(2 * KIB))).hasMessageContaining("Ask for less");
  }

  @Test
  void aLoweredMaxReservedHoldsInAWarmPool() {
    Pool pool = hostPool();
    pool.allocate(32 * MIB).close();

    admin.setMaxReserved("tensors", 2 * MIB);

    assertThat(refusalOf(() -> pool.allocate(16 * MIB)))
        .hasMessageContaining("even if it were empty");
    pool.allocate(MIB);
    assertThat(pool.stats().reservedBytes()).isLessThanOrEqualTo(2 * MIB);
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
