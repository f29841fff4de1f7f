package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.DeviceInfo;
import dev.berth.DeviceInfo.State;
import dev.berth.DeviceUnavailableException;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.Registration;
import dev.berth.Request;
import dev.berth.admin.ManagerSpec;
import dev.berth.spi.Device;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class SwapTest extends Rig {
  @Test
  void anUpdateIsInvisibleToARequestThatArrivesInTheMiddle() throws InterruptedException {
    Pool pool = hostPool();
    List<Buffer> buffers = patternedBuffers(pool, 10, 100 * KIB);
    hostPlugin.close();
    var waiting = onAnotherThread(() -> pool.allocate(64));

    admin.register(host.updated(), 0, "newer");

    assertThat(waiting.join().device().generation()).isEqualTo(2);
    assertThat(admin.awaitDrained("host:0", PATIENCE)).isTrue();
    assertThat(host.openAllocators).hasValue(0);
    assertThat(pool.stats().movedBuffers()).isEqualTo(10);
    assertPatterns(buffers);
  }

  @Test
  void aPinnedBufferHoldsItsDeviceOpenUntilItFollows() throws InterruptedException {
    Buffer buffer = patterned(hostPool(), MIB, 1);
    try (Pin pin = buffer.pin()) {
      admin.register(host.updated(), 1, "higher");
      assertThat(admin.awaitDrained("host:0", Duration.ofMillis(50))).isFalse();
      assertThat(pin.device().state()).isEqualTo(State.DRAINING);
    }
    assertThat(admin.awaitDrained("host:0", PATIENCE)).isTrue();
    assertThat(buffer.device().origin()).isEqualTo("higher");
    assertPattern(buffer, 1);
  }

  @Test
  void aBufferThatIsAlmostAlwaysPinnedStillFollows() {
    Buffer buffer = hostPool().allocate(MIB);
    Pin pin = buffer.pin();
    admin.register(host.updated(), 1, "higher");
    while (pin.device().generation() == 1) {
      LockSupport.parkNanos(5_000_000);
      pin.close();
      pin = buffer.pin();
    }
    pin.close();
    eventually(() -> host.openAllocators.get() == 0);
  }

  @Test
  void duringTheGracePeriodNewBuffersTakeTheNextDeviceAndOldOnesStay() {
    Pool pool = memory.createPool(on("gpu:0", "host:0"));
    Buffer old = patterned(pool, MIB, 1);
    gpuPlugin.close();

    Buffer young = patterned(pool, MIB, 2);
    assertThat(List.of(old, young))
        .map(buffer -> buffer.device().name())
        .containsExactly("gpu:0", "host:0");

    admin.register(gpu.updated(), 0, "newer");
    eventually(() -> old.device().generation() == 2 && young.device().generation() == 2);
    assertPattern(old, 1);
    assertPattern(young, 2);
  }

  @Test
  void withNoDeviceLeftBuffersAreSpilledAndReturnWithIt() {
    reopen(ManagerSpec.empty().gracePeriod(Duration.ofMillis(20)));
    Pool pool = memory.createPool(on("gpu:0"));
    Buffer buffer = patterned(pool, MIB, 1);
    gpuPlugin.close();

    assertThatThrownBy(() -> pool.allocate(1))
        .isInstanceOf(DeviceUnavailableException.class)
        .hasMessageContaining("gpu:0");
    eventually(() -> gpu.openAllocators.get() == 0);
    assertPattern(buffer, 1);
    assertThatThrownBy(buffer::pin).isInstanceOf(DeviceUnavailableException.class);
    assertThat(host.regions).as("a device that the pool does not list").isEmpty();

    admin.register(gpu, 0, "again");
    eventually(() -> !buffer.info().isSpilled());
    assertPattern(buffer, 1);
  }

  @Test
  void aSuccessorThatLeavesInMidMoveCausesNoSpill() throws InterruptedException {
    Pool pool = hostPool();
    List<Buffer> buffers = patternedBuffers(pool, 4, MIB);
    TestDevice fleeting = host.updated();
    CompletableFuture<Registration> registration = new CompletableFuture<>();
    fleeting.hook =
        call -> {
          if (call.equals("access")) {
            registration.join().close();
          }
        };
    hostPlugin.close();
    registration.complete(admin.register(fleeting, 0, "fleeting"));

    assertThat(admin.awaitDrained("host:0", Duration.ofMillis(200))).isFalse();
    assertThat(pool.stats().spilledBytes()).isZero();
    assertPatterns(buffers);
  }

  @Test
  void aFullDeviceIsSwappedThroughTheHost() throws InterruptedException {
    Pool pool = memory.createPool(on("gpu:0").option("unit", "64MiB"));
    List<Buffer> buffers = patternedBuffers(pool, 4, 16 * MIB);

    admin.register(gpu, 1, "same hardware");

    assertThat(admin.awaitDrained("gpu:0", PATIENCE)).isTrue();
    eventually(() -> pool.stats().spilledBytes() == 0);
    assertPatterns(buffers);
  }

  @Test
  void aLateFreeCannotPutOldMemoryBackInUse() throws InterruptedException {
    Pool pool = hostPool();
    Buffer small = pool.allocate(64);
    try (Pin _ = small.pin()) {
      small.close();
      admin.register(host.updated(), 1, "higher");
    }
    assertThat(pool.allocate(64).device().generation()).isEqualTo(2);
    assertThat(admin.awaitDrained("host:0", PATIENCE)).isTrue();
  }

  @Test
  void aStrategyCanBeSwappedUnderItsBuffers() {
    Buffer buffer = hostPool().allocate(Request.of(100).alignedTo(64 * KIB));
    buffer.write(0, MemorySegment.ofArray(pattern(100, 1)));
    FirstFit newer = new FirstFit();

    strategyPlugin.close();
    admin.register(newer, 0, "newer");

    eventually(() -> strategy.openPlacers.get() == 0);
    assertThat(newer.openPlacers).hasValue(1);
    assertThat(addressOf(buffer) % (64 * KIB)).isZero();
    assertPattern(buffer, 1);
  }

  @Test
  void listenersHearEachStageOfADrainInOrder() throws InterruptedException {
    Buffer buffer = patterned(memory.createPool(on("gpu:0", "host:0")), MIB, 1);
    List<String> heard = new CopyOnWriteArrayList<>();
    memory.addDeviceListener((device, state) -> heard.add(device.generation() + " " + state));

    admin.drain("gpu:0");
    assertThat(admin.awaitDrained("gpu:0", PATIENCE)).isTrue();
    assertThat(buffer.device().name()).isEqualTo("host:0");
    eventually(() -> heard.size() == 2);
    admin.undrain("gpu:0");

    eventually(() -> heard.size() == 3);
    assertThat(heard).containsExactly("1 DRAINING", "1 CLOSED", "2 ACTIVE");
  }

  @Test
  void moveToKeepsToTheListedDevicesAndToWhatFits() {
    Pool pool = memory.createPool(on("host:0", "gpu:0"));
    Buffer small = patterned(pool, MIB, 1);
    Buffer large = pool.allocate(70 * MIB);

    assertThatThrownBy(() -> pool.moveTo("gpu:1")).hasMessageContaining("lists only host:0, gpu:0");
    assertThat(refusalOf(() -> pool.moveTo("gpu:0"))).hasMessageContaining("stays where it is");
    large.close();

    assertThat(pool.moveTo("gpu:0").movedBytes()).isEqualTo(MIB);
    assertThat(small.device().name()).isEqualTo("gpu:0");
    assertPattern(small, 1);
  }

  @Test
  void deadHandlesAndClosedPinsDoNotKeepAnOldPluginAlive() {
    TestDevice device = TestDevice.host("npu:0", 8 * MIB);
    WeakReference<Device> plugin = new WeakReference<>(device);
    Registration registration = admin.register(device, 0, "old");
    device = null;
    Pool pool = memory.createPool(on("npu:0"));
    Buffer live = pool.allocate(100);
    Buffer dead = pool.allocate(100);
    Pin pin = dead.pin();
    DeviceInfo info = pin.device();
    pin.close();
    dead.close();

    registration.close();
    admin.register(TestDevice.host("npu:0", 8 * MIB), 0, "new");

    eventually(
        () -> {
          System.gc();
          return plugin.refersTo(null);
        });
    eventually(() -> info.state() == State.CLOSED);
    assertThat(List.of(live, dead)).map(Buffer::refCount).containsExactly(1, 0);
    pin.close();
    registration.close();
  }
}
