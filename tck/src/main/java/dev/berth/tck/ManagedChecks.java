package dev.berth.tck;

import static dev.berth.tck.DeviceCheck.always;
import static dev.berth.tck.DeviceRig.MIB;
import static dev.berth.tck.DeviceRig.assertBytes;
import static dev.berth.tck.DeviceRig.pattern;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Stream;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.PoolStrategy;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The device as an application meets it: under the real core. */
final class ManagedChecks {
  static final List<DeviceCheck> ALL =
      List.of(
          always("its buffers work under a real manager", ManagedChecks::buffers).onRealBytes(),
          always("its buffers survive a hot swap", ManagedChecks::swap).onRealBytes());

  private static final byte[] BYTES = pattern(1, 3 * MIB + 5);

  private ManagedChecks() {}

  private static void buffers(DeviceRig rig) {
    try (MemoryManager manager = open(rig);
        Pool pool = pool(manager, rig);
        Buffer source = filled(pool);
        Buffer target = pool.allocate(BYTES.length);
        Stream stream = manager.createStream(rig.device.name())) {
      source.copyTo(target);
      assertWhole(target);
      target.fill((byte) 0);
      source.copyTo(0, target, 0, BYTES.length, stream);
      assertWhole(target);
      assertThat(Admin.of(manager).spill(pool.name(), Long.MAX_VALUE).movedBuffers()).isEqualTo(2);
      try (Pin pin = target.pin()) {
        if (pin.device().hostReach() != DeviceInfo.Reach.NONE) {
          assertBytes(pin.segment(), BYTES);
        }
        assertWhole(target);
      }
    }
  }

  private static void swap(DeviceRig rig) throws InterruptedException {
    try (MemoryManager manager = open(rig);
        Pool pool = pool(manager, rig);
        Buffer buffer = filled(pool)) {
      Admin admin = Admin.of(manager);
      DeviceInfo old = buffer.device();
      admin.register(rig.device, Integer.MAX_VALUE, "the successor");
      assertThat(admin.awaitDrained(old.name(), Duration.ofSeconds(30))).as("drained").isTrue();
      assertThat(buffer.info().isSpilled()).as("spilled").isFalse();
      assertThat(buffer.device().generation()).isGreaterThan(old.generation());
      assertWhole(buffer);
    }
  }

  private static MemoryManager open(DeviceRig rig) {
    return ManagerSpec.empty().with(rig.device).with(new RegionPerBuffer()).open();
  }

  private static Pool pool(MemoryManager manager, DeviceRig rig) {
    return manager.createPool(PoolSpec.named("tck").on(rig.device.name()).strategy("tck"));
  }

  private static Buffer filled(Pool pool) {
    Buffer buffer = pool.allocate(BYTES.length);
    buffer.write(0, MemorySegment.ofArray(BYTES));
    return buffer;
  }

  private static void assertWhole(Buffer buffer) {
    MemorySegment actual = MemorySegment.ofArray(new byte[BYTES.length]);
    buffer.read(0, actual);
    assertBytes(actual, BYTES);
  }

  /** The least strategy that will do, so that a vendor's tests need no other bundle. */
  private static final class RegionPerBuffer implements PoolStrategy {
    @Override
    public String name() {
      return "tck";
    }

    @Override
    public Placer create(PlacerContext context) {
      return new Placer() {
        @Override
        public @Nullable Block place(long size, long alignment) {
          Region region = context.allocate(size, alignment);
          return region == null ? null : new Whole(region, 0, size);
        }

        @Override
        public void free(Block block) {
          context.free(block.region());
        }

        @Override
        public void trim(long bytes) {}

        @Override
        public void close() {}
      };
    }
  }

  private record Whole(Region region, long offset, long size) implements Block {}
}
