package dev.berth.tck;

import static dev.berth.tck.DeviceCheck.given;
import static dev.berth.tck.DeviceRig.assertBytes;
import static dev.berth.tck.DeviceRig.pattern;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.HostAccess;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The rules of {@link HostAccess}. */
final class HostAccessChecks {
  static final List<DeviceCheck> ALL =
      Stream.of(
              given(HostAccess.class, "a view shows its range", HostAccessChecks::shows),
              given(HostAccess.class, "any thread can write to a view", HostAccessChecks::writes),
              given(HostAccess.class, "views can overlap", HostAccessChecks::overlap),
              given(HostAccess.class, "transfers work under a view", HostAccessChecks::transfers),
              given(HostAccess.class, "a direct view is at its address", HostAccessChecks::direct))
          .map(DeviceCheck::onRealBytes)
          .toList();

  private static final int SIZE = 12_000;

  private HostAccessChecks() {}

  private static void shows(DeviceRig rig) {
    byte[] model = pattern(1, SIZE);
    MemorySegment view = view(rig, rig.regionOf(model), 67, 5000);
    assertThat(view.isNative()).as("isNative()").isTrue();
    assertBytes(view, Arrays.copyOfRange(model, 67, 5067));
  }

  private static void writes(DeviceRig rig) throws Exception {
    HostAccess access = rig.capability(HostAccess.class);
    byte[] model = pattern(1, SIZE);
    Region region = rig.regionOf(model);
    MemorySegment view = access.view(region, 100, 200);
    DeviceRig.onThreads(2, thread -> view.asSlice(thread * 100L, 100).fill((byte) 9));
    DeviceRig.onThreads(1, _ -> access.endView(region, 100, 200));
    Arrays.fill(model, 100, 300, (byte) 9);
    rig.assertHolds(region, 0, model);
  }

  private static void overlap(DeviceRig rig) {
    HostAccess access = rig.capability(HostAccess.class);
    byte[] model = pattern(1, SIZE);
    Region region = rig.regionOf(model);
    MemorySegment first = access.view(region, 0, 8000);
    MemorySegment second = access.view(region, 4000, 8000);
    first.asSlice(5000, 100).fill((byte) 1);
    access.endView(region, 0, 8000);
    second.asSlice(2000, 100).fill((byte) 2);
    access.endView(region, 4000, 8000);
    Arrays.fill(model, 5000, 5100, (byte) 1);
    Arrays.fill(model, 6000, 6100, (byte) 2);
    rig.assertHolds(region, 0, model);
  }

  private static void transfers(DeviceRig rig) {
    byte[] model = pattern(1, SIZE);
    Region region = rig.regionOf(model);
    MemorySegment view = view(rig, region, 0, SIZE);
    view.asSlice(0, 100).fill((byte) 1);
    Arrays.fill(model, 0, 100, (byte) 1);
    rig.memory.fill(region, 200, 100, (byte) 2);
    Arrays.fill(model, 200, 300, (byte) 2);
    rig.write(region, 400, new byte[100]);
    Arrays.fill(model, 400, 500, (byte) 0);
    rig.memory.copy(region, 0, region, 6000, 500);
    System.arraycopy(model, 0, model, 6000, 500);
    rig.assertHolds(region, 0, model);
    assertBytes(view, model);
  }

  private static void direct(DeviceRig rig) {
    if (rig.capability(HostAccess.class).isDirect()) {
      Region region = rig.region(SIZE);
      assertThat(view(rig, region, 67, 100).address()).isEqualTo(region.address() + 67);
    }
  }

  private static MemorySegment view(DeviceRig rig, Region region, long offset, long length) {
    HostAccess access = rig.capability(HostAccess.class);
    MemorySegment view = access.view(region, offset, length);
    rig.atEnd(() -> access.endView(region, offset, length));
    return view;
  }
}
