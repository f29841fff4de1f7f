package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Allocator;
import dev.berth.AllocatorStats;
import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.DeviceLostException;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.ManagerSpec;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class FaultTest extends Rig {
  @Override
  ManagerSpec managerSpec() {
    return super.managerSpec().hangTimeout(Duration.ofMillis(20));
  }

  @Test
  void aPluginThatThrowsIsNamedAndTheBooksStayRight() {
    Pool pool = hostPool();
    Allocator child = pool.child("child", MIB);
    host.hook =
        call -> {
          throw new IllegalStateException("broken " + call);
        };
    assertThatThrownBy(() -> child.allocate(64))
        .isInstanceOf(BerthException.class)
        .hasMessageContainingAll("host:0", "host-plugin", "broken open");

    host.hook = _ -> {};
    strategy.hook =
        () -> {
          throw new NoClassDefFoundError("Gone");
        };
    assertThatThrownBy(() -> child.allocate(64))
        .isInstanceOf(BerthException.class)
        .hasMessageContainingAll("first-fit", "strategy-plugin", "Gone");

    assertThat(admin.allocators()).map(AllocatorStats::peakLiveBytes).containsOnly(0L);
  }

  @Test
  void aDeviceThatHangsIsNamedWhileOthersCarryOn() {
    Pool stuck = memory.createPool(PoolSpec.named("stuck").on("gpu:0").strategy("first-fit"));
    CountDownLatch resume = new CountDownLatch(1);
    gpu.hook =
        call -> {
          if (call.equals("allocate")) {
            await(resume);
          }
        };
    var waiting = onAnotherThread(() -> stuck.allocate(64));

    eventuallyLogged("gpu:0", "gpu-plugin", "hangs", "allocate");
    eventuallyLogged("Pool stuck hangs", "first-fit");
    Buffer other = hostPool().allocate(64);
    admin.register(host.updated(), 1, "newer");
    eventually(() -> other.device().generation() == 2);

    resume.countDown();
    assertThat(waiting.join().size()).isEqualTo(64);
  }

  @Test
  void aLostDevicesBuffersThrowAndThePoolGoesOnWithTheNext() {
    Pool pool = memory.createPool(on("gpu:0", "host:0"));
    Buffer buffer = pool.allocate(MIB);
    gpu.hook =
        call -> {
          if (!call.equals("free")) {
            throw new DeviceLostException("fell off the bus");
          }
        };

    assertThat(pool.allocate(MIB).device().name()).isEqualTo("host:0");

    assertThatThrownBy(buffer::pin)
        .isInstanceOf(DeviceLostException.class)
        .hasMessageContaining("bus");
    assertThatThrownBy(() -> contents(buffer)).isInstanceOf(DeviceLostException.class);
    buffer.close();
    assertThat(pool.stats().liveBytes()).isEqualTo(MIB);
  }

  @Test
  void anInterruptEndsTheWaitForADevice() {
    Pool pool = hostPool();
    hostPlugin.close();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> pool.allocate(1)).hasMessageContaining("Interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }
}
